// Finds the operation that first makes a NaN or an infinity.
import { isComplex, isFloating } from "../protocol/dtype.ts";
import { setWatcher, type Watcher } from "./declaration/operation.ts";
import { isIterable } from "./elements/nested.ts";
import { onlyElement, toList } from "./elements/read.ts";
import { typeOfArray } from "./elements/typed-arrays.ts";
import { read } from "./indexing/access.ts";
import { areEqual, countOf, shapeText } from "./layout/shape.ts";
import { isfinite } from "./operations/comparison.ts";
import { imag, real } from "./operations/complex.ts";
import { argmin } from "./operations/extremes.ts";
import { all, logicalAnd } from "./operations/logic.ts";
import { Tensor, describe } from "./tensor.ts";
import { isScalar, plainValue } from "./types/scalar.ts";

/** The index of the first element that is not finite. */
function firstFault(tensor: Tensor): number[] | undefined {
  if (!isFloating(tensor.dtype) && !isComplex(tensor.dtype)) return undefined;
  const finite = isComplex(tensor.dtype)
    ? logicalAnd(isfinite(real(tensor)), isfinite(imag(tensor)))
    : isfinite(tensor);
  if (all(finite)) return undefined;
  const position = Number(onlyElement(argmin(finite)));
  return tensor.sizes.map((size, dim) => Math.floor(position / countOf(tensor.sizes.slice(dim + 1))) % size);
}

/** Other iterables may be good for one reading only, so they are not known to be finite. */
function isKnownFinite(value: unknown): boolean {
  if (value instanceof Tensor) return firstFault(value) === undefined;
  if (isScalar(value)) return Number.isFinite(Number(plainValue(value)));
  if (Array.isArray(value) || typeOfArray(value)) return (value as unknown[]).every(isKnownFinite);
  return !isIterable(value);
}

function textAt(tensor: Tensor, index: number[]): string {
  const element = index.length === 0 ? toList(tensor) : read(tensor, index);
  return typeof element === "object" ? "not finite" : String(element);
}

const watch: Watcher = (values) => {
  if (!values.every(isKnownFinite)) return undefined;
  return (result) => {
    for (const tensor of [result].flat().filter((item) => item instanceof Tensor)) {
      const index = firstFault(tensor);
      if (index === undefined) continue;
      const sources = values
        .filter((value) => value instanceof Tensor)
        .filter((value) => value !== tensor && areEqual(value.sizes, tensor.sizes));
      const there =
        sources.length === 0
          ? ""
          : `, where the input has ${sources.map((source) => textAt(source, index)).join(" and ")}`;
      const element =
        index.length === 0 ? "the result" : `element ${shapeText(index)} of the result, ${describe(tensor)},`;
      throw new RangeError(`the inputs are finite, but ${element} is ${textAt(tensor, index)}${there}`);
    }
  };
};

/**
 * While this is on, an operation that turns finite inputs into NaN or an infinity throws, and names the
 * element. It reads every input and result once more, and costs nothing when off.
 * @example torch.detectNonFinite(true); let why; try { torch.tensor([1, -1]).log() } catch (error) { why = error.message } why // "log: the inputs are finite, but element [1] of the result, float64 [2], is NaN, where the input has -1"
 */
export function detectNonFinite(enabled: boolean): void {
  if (typeof enabled !== "boolean")
    throw new TypeError(`detectNonFinite: expected true or false, but got ${describe(enabled)}`);
  setWatcher(enabled ? watch : undefined);
}
