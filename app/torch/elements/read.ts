// Brings elements out of storage as JavaScript values.
import { isComplex, type DType } from "../../protocol/dtype.ts";
import type { TileValues } from "../../protocol/tiles.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { NO_DIMENSIONS, contiguousStrides, type Sizes } from "../layout/shape.ts";
import { quietCall, reply } from "../native/call.ts";
import { checkMemoryFor, fitsInHeap } from "../native/collector.ts";
import { HostArray, rawEntry } from "../native/entry.ts";
import { floatingAt, isSingleOrDouble } from "../native/small.ts";
import { describe, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { numberIfExact } from "../types/scalar.ts";
import { copyRoutine } from "./copy.ts";

interface Complex {
  readonly real: number;
  readonly imag: number;
}

export type Element = number | bigint | boolean | Complex;
export type Nested<Item> = Item | Nested<Item>[];

/** Nested arrays of more elements than this would fill the JavaScript heap. */
const LONGEST_LIST = 2 ** 26;
/** About what V8 takes for a list, and for an item while its list grows, with the copy that it is read from. */
const [LIST_BYTES, NUMBER_BYTES, COMPLEX_BYTES] = [160, 28, 96];

const elementRoutine = rawEntry("element", "Tensor input");

/** The element at a position in the tensor's storage. */
export function elementAt(tensor: Tensor, offset: number): Element {
  const { dtype } = tensor;
  if (isSingleOrDouble(dtype) && deviceOf(tensor) === "cpu") return floatingAt(tensor, offset);
  if (isComplex(dtype)) return toList(viewOf(tensor, NO_DIMENSIONS, NO_DIMENSIONS, offset)) as Complex;
  // The steps that led to it stay put off, since it may be all that is wanted of them.
  tensor.memory.settle();
  quietCall().part(tensor, offset, NO_DIMENSIONS, NO_DIMENSIONS).run(elementRoutine);
  const value = reply(0);
  if (dtype === "bool") return value !== 0;
  if ((dtype !== "int64" && dtype !== "uint64") || Number.isSafeInteger(value)) return value;
  const bits = (BigInt(reply(1)) << 32n) | BigInt(reply(2));
  return numberIfExact(dtype === "int64" ? BigInt.asIntN(64, bits) : bits);
}

export function onlyElement(tensor: Tensor): Element {
  if (tensor.numel() !== 1)
    throw new RangeError(`expected a tensor of one element, but got ${describe(tensor)}`);
  return elementAt(tensor, tensor.offset);
}

/** An array that can hold `count` elements of a type exactly, and the type that it holds them as. */
export function exactArray(dtype: DType, count: number): [TileValues, DType] {
  if (dtype === "int64") return [new BigInt64Array(count), dtype];
  if (dtype === "uint64") return [new BigUint64Array(count), dtype];
  return isComplex(dtype)
    ? [new Float64Array(count * 2), "complex128"]
    : [new Float64Array(count), "float64"];
}

/** The elements in row-major order, as a tile holds them. */
export function readExact(tensor: Tensor): TileValues {
  const [values, held] = exactArray(tensor.dtype, tensor.numel());
  copyRoutine(new HostArray(values, held, tensor.sizes), tensor);
  return values;
}

/** Nested arrays of a shape. `item` is given each element's position under the strides, which are row-major by default. */
export function nest<Item>(
  sizes: Sizes,
  item: (position: number) => Item,
  strides = contiguousStrides(sizes),
): Nested<Item> {
  const build = (dim: number, position: number): Nested<Item> => {
    if (dim === sizes.length) return item(position);
    const list = [];
    for (let index = 0; index < sizes[dim]; index++)
      list.push(build(dim + 1, position + index * strides[dim]));
    return list;
  };
  return build(0, 0);
}

export function toList(tensor: Tensor): Nested<Element> {
  const { sizes, dtype } = tensor;
  const count = elementCount(sizes.map((size) => size || 1));
  if (count > LONGEST_LIST) {
    throw new RangeError(
      `${describe(tensor)} is over the limit of 2^26 elements for a list; use toTypedArray()`,
    );
  }
  const lists = count / (sizes.at(-1) || 1);
  const itemBytes = isComplex(dtype) ? COMPLEX_BYTES : NUMBER_BYTES;
  checkMemoryFor(lists * LIST_BYTES + tensor.numel() * itemBytes);
  // Only one list grows at a time, and the copy lies outside the heap.
  if (!fitsInHeap(lists * LIST_BYTES + ((lists + 1) * (sizes.at(-1) ?? 1) * itemBytes) / 3)) {
    throw new RangeError(
      `a list of ${describe(tensor)} would not fit in the JavaScript heap; use toTypedArray()`,
    );
  }
  const values = readExact(tensor);

  return nest(sizes, (position): Element => {
    if (isComplex(dtype))
      return { real: Number(values[2 * position]), imag: Number(values[2 * position + 1]) };
    const value = values[position];
    if (typeof value === "bigint") return numberIfExact(value);
    return dtype === "bool" ? value !== 0 : value;
  });
}
