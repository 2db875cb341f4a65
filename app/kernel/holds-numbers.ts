import { types } from "node:util";
import { isIndexable } from "../torch/operators.ts";

/** Reading this many takes a few hundredths of a second, which a short loop over a long array would waste. */
const MOST_ELEMENTS = 2 ** 23;

function isScalar(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean";
}

/** Whether `depth` indices into this can give only a number, a boolean or undefined, and mean what JavaScript says. */
export function holdsNumbers(value: unknown, depth: number): boolean {
  let allowance = MOST_ELEMENTS;
  const holds = (array: unknown, levels: number): boolean => {
    if (ArrayBuffer.isView(array)) return levels === 1;
    if (types.isProxy(array) || !Array.isArray(array) || isIndexable(array)) return false;
    if ((allowance -= array.length) < 0) return false;
    // An indexed loop that met arrays of several kinds would make V8 box the numbers in all of them.
    return array.every(
      (item) => item === undefined || (levels > 1 ? holds(item, levels - 1) : isScalar(item)),
    );
  };
  return holds(value, depth);
}
