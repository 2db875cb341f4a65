// Finds the operation that first makes a NaN or an infinity.
import { isComplex, isFloating } from "../protocol/dtype.ts";
import { setWatcher, type Watcher } from "./declaration/operation.ts";
import { copyInto, copyOf } from "./elements/copy.ts";
import { isIterable } from "./elements/nested.ts";
import { onlyElement, toList } from "./elements/read.ts";
import { typeOfArray } from "./elements/typed-arrays.ts";
import { read } from "./indexing/access.ts";
import { areEqual, indexAt, shapeText } from "./layout/shape.ts";
import { withoutRepeats } from "./layout/strides.ts";
import { isfinite } from "./operations/comparison.ts";
import { imag, real } from "./operations/complex.ts";
import { argmin } from "./operations/extremes.ts";
import { all, logicalAnd } from "./operations/logic.ts";
import { Tensor, describe, detached } from "./tensor.ts";
import { isScalar, plainValue } from "./types/scalar.ts";

/** The index of the first element that is not finite. */
function firstFault(whole: Tensor): number[] | undefined {
  if (!isFloating(whole.dtype) && !isComplex(whole.dtype)) return undefined;
  const tensor = withoutRepeats(whole);
  const finite = isComplex(tensor.dtype)
    ? logicalAnd(isfinite(real(tensor)), isfinite(imag(tensor)))
    : isfinite(tensor);
  if (all(finite)) return undefined;
  return indexAt(Number(onlyElement(argmin(finite))), tensor.sizes);
}

/** Other iterables may be good for one reading only, so they are not known to be finite. */
function isKnownFinite(value: unknown): boolean {
  if (value instanceof Tensor) return firstFault(value) === undefined;
  if (isScalar(value)) return Number.isFinite(Number(plainValue(value)));
  if (Array.isArray(value) || typeOfArray(value)) return (value as unknown[]).every(isKnownFinite);
  return !isIterable(value);
}

function textAt(tensor: Tensor, index: number[]): string {
  const element = index.length === 0 ? toList(tensor) : read(detached(tensor), index);
  return typeof element === "object" ? "not finite" : String(element);
}

function explain(result: Tensor, index: number[], inputs: readonly unknown[]): string {
  const sources = inputs
    .filter((value) => value instanceof Tensor)
    .filter((value) => areEqual(value.sizes, result.sizes));
  const there =
    sources.length === 0
      ? ""
      : `, where the input has ${sources.map((source) => textAt(source, index)).join(" and ")}`;
  const element =
    index.length === 0 ? "the result" : `element ${shapeText(index)} of the result, ${describe(result)},`;
  return `the inputs are finite, but ${element} is ${textAt(result, index)}${there}`;
}

const watch: Watcher = (values, mutates) => {
  const written = mutates ? withoutRepeats(values[0] as Tensor) : undefined;
  const before = written && copyOf(written);
  const inputs = before ? values.with(0, before) : values;
  return (result) => {
    for (const tensor of [result].flat().filter((item) => item instanceof Tensor)) {
      // A view computes nothing.
      if (!mutates && values.some((value) => value instanceof Tensor && value.memory.isSameAs(tensor.memory)))
        continue;
      const index = firstFault(tensor);
      if (index === undefined || !inputs.every(isKnownFinite)) continue;
      const message = explain(tensor, index, inputs);
      if (written && before) copyInto(written, before);
      throw new RangeError(message);
    }
  };
};

/**
 * While this is on, an operation that turns finite inputs into NaN or an infinity throws, and names the
 * element. It reads every
 * result once more, and costs nothing when off.
 * @example torch.detectNonFinite(true); let why; try { torch.tensor([1, -1]).log() } catch (error) { why = error.message } why // "log: the inputs are finite, but element [1] of the result, float64 [2], is NaN, where the input has -1"
 */
export function detectNonFinite(enabled: boolean): void {
  if (typeof enabled !== "boolean")
    throw new TypeError(`detectNonFinite: expected true or false, but got ${describe(enabled)}`);
  setWatcher(enabled ? watch : undefined);
}
