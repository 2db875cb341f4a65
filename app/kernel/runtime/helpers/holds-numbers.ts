import { types } from "node:util";
import { isIndexable } from "../../../torch/operators.ts";

/** Checking an element costs about ten turns of a loop, so a large array is checked only if it is read many times. */
const MOST_ELEMENTS = { reread: 2 ** 22, readOnce: 2 ** 16 };

const OTHER_KINDS = new Set<unknown>([
  Int8Array,
  Int16Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
  Buffer,
]);

/** Unlike `getOwnPropertyDescriptor`, these make no object, which is several times faster. */
const { __lookupGetter__: getterOf, __lookupSetter__: setterOf } = Object.prototype as Record<
  string,
  (this: object, index: number) => unknown
>;

/** Whether it is a typed array of a built-in class, since a subclass may have its own `length`. */
export function isMeasurable(value: unknown): boolean {
  if (!ArrayBuffer.isView(value)) return false;
  // A function may start its loop very often, and asking for the prototype would cost ten times as much.
  const kind = value.constructor;
  return (
    kind === Float64Array ||
    kind === Float32Array ||
    kind === Int32Array ||
    kind === Uint8Array ||
    OTHER_KINDS.has(kind)
  );
}

function isOrdinaryArray(value: unknown): value is unknown[] {
  if (types.isProxy(value) || !Array.isArray(value)) return false;
  return Object.getPrototypeOf(value) === Array.prototype && !isIndexable(value);
}

function isNumberOrBoolean(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean";
}

/** Whether `depth` indices into this can give only a number, a boolean or undefined, and run no code. Nor does this. */
export function holdsNumbers(value: unknown, depth: number, isReread: boolean): boolean {
  let allowance = isReread ? MOST_ELEMENTS.reread : MOST_ELEMENTS.readOnce;
  const holds = (array: unknown, levels: number): boolean => {
    if (ArrayBuffer.isView(array))
      return levels === 1 && isMeasurable(array) && !Object.hasOwn(array, "length");
    if (!isOrdinaryArray(array) || (allowance -= array.length) < 0) return false;
    for (let index = 0; index < array.length; index++) if (getterOf.call(array, index)) return false;
    // An indexed loop that met arrays of several kinds would make V8 box the numbers in all of them.
    return Array.prototype.every.call(array, (item, index) =>
      item === undefined
        ? !setterOf.call(array, index)
        : levels > 1
          ? holds(item, levels - 1)
          : isNumberOrBoolean(item),
    );
  };
  return holds(value, depth);
}
