import { isComplex, type DType } from "../../protocol/dtype.ts";
import type { Sizes } from "../layout/shape.ts";
import { checkMemoryFor } from "../native/collector.ts";
import { HostArray } from "../native/entry.ts";
import { allocate, describe, type Tensor } from "../tensor.ts";
import { copyRoutine } from "./copy.ts";

const ARRAY_CLASSES = {
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
};

type ArrayType = keyof typeof ARRAY_CLASSES;
export type TypedArray = (typeof ARRAY_CLASSES)[ArrayType]["prototype"];

/** Under Electron, a much larger ArrayBuffer is refused or ends the process. */
export const LARGEST_ARRAY_BYTES = 2 ** 31 - 2 ** 21;

const TYPE_BY_TAG = new Map(Object.entries(ARRAY_CLASSES).map(([dtype, { name }]) => [name, dtype as DType]));
TYPE_BY_TAG.set("Uint8ClampedArray", "uint8");

/** The element type of a typed array, and undefined for any other value. */
export function typeOfArray(value: unknown): DType | undefined {
  return ArrayBuffer.isView(value) ? TYPE_BY_TAG.get((value as TypedArray)[Symbol.toStringTag]) : undefined;
}

/** Copies an array that holds elements of type `held`. */
export function fromArray(array: ArrayBufferView, held: DType, sizes: Sizes, dtype: DType = held): Tensor {
  const result = allocate(sizes, dtype, "cpu");
  copyRoutine(result, new HostArray(array, held, sizes));
  return result;
}

function arrayTypeFor(dtype: DType): ArrayType {
  if (dtype in ARRAY_CLASSES) return dtype as ArrayType;
  return dtype === "bool" ? "uint8" : dtype === "complex128" ? "float64" : "float32";
}

export function toArray(tensor: Tensor): TypedArray {
  const arrayType = arrayTypeFor(tensor.dtype);
  const ArrayClass = ARRAY_CLASSES[arrayType];
  const complex = isComplex(tensor.dtype);
  const length = tensor.numel() * (complex ? 2 : 1);
  if (length * ArrayClass.BYTES_PER_ELEMENT > LARGEST_ARRAY_BYTES) {
    throw new RangeError(
      `${describe(tensor)} is over the limit of 2 GiB for a typed array; take it in slices`,
    );
  }
  checkMemoryFor(length * ArrayClass.BYTES_PER_ELEMENT);
  const array = new ArrayClass(length);
  copyRoutine(new HostArray(array, complex ? tensor.dtype : arrayType, tensor.sizes), tensor);
  return array;
}
