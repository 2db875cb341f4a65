// Puts a result where an in-place call or `{ out }` wants it.
import { isInteger, type DType } from "../../protocol/dtype.ts";
import { resizeTo } from "../autograd/relayout.ts";
import { overwrite } from "../autograd/writes.ts";
import { filled } from "../elements/copy.ts";
import { NO_DIMENSIONS, areEqual, shapeText, type Sizes } from "../layout/shape.ts";
import { checkWritable } from "../layout/strides.ts";
import { Tensor, checkSameDevice, describe, deviceOf } from "../tensor.ts";
import { CATEGORY } from "../types/promotion.ts";
import type { Parameter } from "./parameters.ts";

/** Whether a result can be written straight into the target that an operation was offered. */
export function suits(target: Tensor | undefined, sizes: Sizes, dtype: DType): target is Tensor {
  return target !== undefined && areEqual(target.sizes, sizes) && CATEGORY[target.dtype] >= CATEGORY[dtype];
}

function checkFits(target: Tensor, result: Tensor, mayResize: boolean): void {
  if (CATEGORY[target.dtype] < CATEGORY[result.dtype]) {
    throw new TypeError(`the result is ${result.dtype}, which cannot be stored in ${describe(target)}`);
  }
  if (!areEqual(target.sizes, result.sizes) && !(mayResize && target.numel() === 0)) {
    throw new RangeError(
      `the result has the shape ${shapeText(result.sizes)}, which does not fit ${describe(target)}`,
    );
  }
  if (result.ndim > 0 || deviceOf(result) !== "cpu") checkSameDevice(target, result);
  checkWritable(target);
}

export function deliverInPlace(target: Tensor, result: Tensor): Tensor {
  if (result === target) return target;
  checkFits(target, result, false);
  return overwrite(target, result, true);
}

/** Several results, as an array with named fields. A field such as `values` hides the array's method. */
export type Results<Fields extends readonly string[], Item = Tensor> = Omit<
  { -readonly [Index in keyof Fields]: Item },
  Fields[number]
> &
  Record<Fields[number], Item> &
  NamedResults<Fields>;

declare const FIELDS: unique symbol;

/** Lets the type checker recover the names. */
export interface NamedResults<Fields extends readonly string[]> {
  readonly [FIELDS]: Fields;
}

/**
 * All results share their getters. V8 puts a new one straight into its old heap, from where it would keep its tensors until
 * a full collection.
 */
const getters: PropertyDescriptor[] = [];

function getterOf(index: number): PropertyDescriptor {
  return (getters[index] ??= {
    get(this: readonly Tensor[]): Tensor {
      return this[index];
    },
  });
}

/** NumPy's `x.max(0) - x.min(0)` would be NaN. */
const AS_PRIMITIVE = {
  value(this: readonly Tensor[], hint: string): string {
    if (hint === "string") return Array.prototype.join.call(this);
    const fields = Object.getOwnPropertyNames(this).slice(this.length + 1);
    throw new TypeError(
      `expected one value, but got the results [${fields.join(", ")}]; pick one, as in .${fields[0]}`,
    );
  },
};

export function results<const Fields extends readonly string[]>(
  fields: Fields,
  values: Tensor[],
): Results<Fields> {
  // The fields are not enumerable, so that printing and comparing see a plain array.
  fields.forEach((field, index) => Object.defineProperty(values, field, getterOf(index)));
  return Object.defineProperty(values, Symbol.toPrimitive, AS_PRIMITIVE) as unknown as Results<Fields>;
}

/** An operation that has an optional `dtype` works in the type of its `out`. */
export function adoptTypeOf(out: Tensor, parameters: readonly Parameter[], values: unknown[]): void {
  const place = parameters.findIndex(({ name, arity }) => name === "dtype" && arity === "optional");
  if (place < 0 || (values[place] ??= out.dtype) === out.dtype) return;
  throw new TypeError(`dtype is ${values[place] as DType}, but out is ${describe(out)}`);
}

/** Every target is checked before any is written. Only arithmetic `mayWrap`: indices and counts may not. */
export function deliverOut(out: unknown, result: unknown, mayWrap: boolean): unknown {
  if (result === out) return out;
  const several = Array.isArray(result);
  const produced: unknown[] = several
    ? result
    : [typeof result === "boolean" ? filled(NO_DIMENSIONS, result, "bool") : result];
  const targets: unknown[] = several && Array.isArray(out) ? out : [out];
  if (!produced.every((item) => item instanceof Tensor))
    throw new TypeError("there is no tensor result to write to out");
  if (targets.length !== produced.length || !targets.every((item) => item instanceof Tensor)) {
    const expected = several ? `an array of ${produced.length} tensors` : "a tensor";
    throw new TypeError(`expected out to be ${expected}, but got ${describe(out)}`);
  }
  targets.forEach((target, index) => {
    checkFits(target, produced[index], true);
    if (mayWrap || produced[index].dtype !== "int64" || !isInteger(target.dtype) || target.dtype === "int64")
      return;
    throw new TypeError(`the result is int64, which ${describe(target)} may not hold`);
  });
  targets.forEach((target, index) => {
    if (target.numel() === 0) resizeTo(target, produced[index].sizes);
    produced[index] = overwrite(target, produced[index]);
  });
  return several ? result : out;
}
