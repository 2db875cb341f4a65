// Makes a tensor from JavaScript values.
import { isInteger, type DType } from "../../protocol/dtype.ts";
import { checkRank, contiguousStrides, type Sizes } from "../layout/shape.ts";
import { checkMemoryFor } from "../native/collector.ts";
import { Tensor, allocate, describe, viewOf } from "../tensor.ts";
import { defaultType } from "../types/default-type.ts";
import { promoteTypes } from "../types/promotion.ts";
import { checkHolds } from "../types/scalar.ts";
import { copyOf, transferInto } from "./copy.ts";
import { fromArray, typeOfArray, type TypedArray } from "./typed-arrays.ts";

export type TensorData = number | bigint | boolean | Tensor | Iterable<TensorData>;

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** A complex element, as it is read, as a 0-d tensor. */
export function complexElement(value: unknown): Tensor | undefined {
  if (typeof value !== "object" || value === null || value instanceof Tensor) return undefined;
  const { real, imag } = value as Record<string, unknown>;
  return typeof real === "number" && typeof imag === "number"
    ? fromArray(Float64Array.of(real, imag), "complex128", [])
    : undefined;
}

function refuse(data: unknown): never {
  throw new TypeError(`expected numbers, or arrays of them, but got ${describe(data)}`);
}

/** Walks nested data once, checking that it is a box. */
class Flattener {
  readonly sizes: number[] = [];
  /** The plain values in row-major order. A nested tensor takes no room here, and is noted in `tensors`. */
  readonly runs: { position: number; values: (number | bigint)[] }[] = [];
  readonly tensors: { position: number; tensor: Tensor }[] = [];
  inferred: DType | undefined;
  private rank: number | undefined;
  private position = 0;
  private run: (number | bigint)[] | undefined;

  visit(data: unknown, depth: number, numberType: DType): void {
    if (typeof data === "number") this.addValue(data, depth, numberType);
    else if (typeof data === "boolean") this.addValue(Number(data), depth, "bool");
    else if (typeof data === "bigint")
      this.addValue(data, depth, numberType === "uint64" ? numberType : "int64");
    else if (data instanceof Tensor) this.addTensor(data, depth);
    else if (isIterable(data)) this.addList(data, depth, typeOfArray(data) ?? numberType);
    else this.addTensor(complexElement(data) ?? refuse(data), depth);
  }

  private addList(list: Iterable<unknown>, depth: number, numberType: DType): void {
    checkRank(depth + 1);
    let length = 0;
    for (const item of list) {
      this.visit(item, depth + 1, numberType);
      length++;
    }
    if (length === 0) this.noteRank(depth + 1);
    this.noteSize(depth, length);
  }

  private addValue(value: number | bigint, depth: number, dtype: DType): void {
    this.noteRank(depth);
    this.noteType(dtype);
    if (this.run === undefined) this.runs.push({ position: this.position, values: (this.run = []) });
    this.run.push(value);
    this.position++;
  }

  private addTensor(tensor: Tensor, depth: number): void {
    this.noteRank(depth + tensor.ndim);
    this.noteType(tensor.dtype);
    tensor.sizes.forEach((size, dim) => this.noteSize(depth + dim, size));
    this.tensors.push({ position: this.position, tensor });
    this.position += tensor.numel();
    this.run = undefined;
  }

  private noteType(dtype: DType): void {
    if (dtype !== this.inferred) this.inferred = this.inferred ? promoteTypes(this.inferred, dtype) : dtype;
  }

  private noteRank(rank: number): void {
    if ((this.rank ??= rank) === rank) return;
    throw new RangeError(
      `inconsistent size: numbers are nested ${this.rank} deep in one place and ${rank} in another`,
    );
  }

  private noteSize(dim: number, size: number): void {
    if ((this.sizes[dim] ??= size) === size) return;
    throw new RangeError(
      `inconsistent size: dimension ${dim} has ${this.sizes[dim]} items in one place and ${size} in another`,
    );
  }
}

function fromValues(values: ArrayLike<number | bigint>, sizes: Sizes, dtype: DType): Tensor {
  if (isInteger(dtype)) for (let index = 0; index < values.length; index++) checkHolds(dtype, values[index]);
  checkMemoryFor(values.length * Float64Array.BYTES_PER_ELEMENT);
  // Only these two types hold integers that a float64 cannot.
  if (dtype === "int64" || dtype === "uint64") {
    const whole = new BigInt64Array(values.length);
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      whole[index] = typeof value === "bigint" ? value : BigInt(Math.trunc(value));
    }
    return fromArray(whole, dtype, sizes);
  }
  const numbers = new Float64Array(values.length);
  for (let index = 0; index < values.length; index++) numbers[index] = Number(values[index]);
  return fromArray(numbers, "float64", sizes, dtype);
}

/** A copy of the data, on the CPU. Without `dtype`, numbers get the default type and other values keep their own. */
export function fromNested(data: unknown, dtype: DType | null, numberType = defaultType()): Tensor {
  if (data instanceof Tensor) return copyOf(data, dtype ?? data.dtype, "cpu");
  const held = typeOfArray(data);
  if (held !== undefined) {
    const array = data as TypedArray;
    const needsChecks = dtype !== null && dtype !== held && isInteger(dtype);
    return needsChecks
      ? fromValues(array, [array.length], dtype)
      : fromArray(array, held, [array.length], dtype ?? held);
  }

  const flat = new Flattener();
  flat.visit(data, 0, numberType);
  const type = dtype ?? flat.inferred ?? numberType;
  if (flat.tensors.length === 0) return fromValues(flat.runs[0]?.values ?? [], flat.sizes, type);

  const result = allocate(flat.sizes, type, "cpu");
  const place = (position: number, part: Tensor): Tensor =>
    transferInto(viewOf(result, part.sizes, contiguousStrides(part.sizes), position), part);
  for (const { position, values } of flat.runs) place(position, fromValues(values, [values.length], type));
  for (const { position, tensor } of flat.tensors) place(position, tensor);
  return result;
}
