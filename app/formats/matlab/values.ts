// What MATLAB's arrays load as, whichever version of file holds them. MATLAB stores columns first.
import { isDType, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { nest } from "../../torch/elements/read.ts";
import { contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import { to } from "../../torch/operations/conversion.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { computed } from "../encoded/lazy.ts";
import { noteStoredForm } from "../extras.ts";
import { unread, type StoredForm, type Unread } from "../members.ts";

const TYPES = new Map<unknown, DType>([
  ["double", "float64"],
  ["single", "float32"],
  ["logical", "bool"],
  ["canonical empty", "float64"],
]);

/** The type of a class of numbers. */
export const dtypeOf = (name: unknown): DType | undefined =>
  TYPES.get(name) ?? (isDType(name) ? name : undefined);

export const columnStrides = (shape: Sizes): Sizes => contiguousStrides(shape.toReversed()).toReversed();

/** A contiguous tensor's elements, taken in MATLAB's order. */
export const inShape = (elements: Tensor, shape: Sizes): Tensor =>
  viewOf(elements, shape, columnStrides(shape));

/** A file may store numbers in a narrower type than their class has. */
export const widened = (stored: Tensor, dtype: DType): Tensor =>
  stored.dtype === dtype ? stored : computed(() => to(stored, dtype));

/** Nested arrays of a MATLAB shape. `make` gets each element's position in MATLAB's order. */
export const nestInOrder = <Item>(shape: Sizes, make: (position: number) => Item): unknown =>
  nest(shape, make, columnStrides(shape));

/** What nested arrays cannot show of a cell array with no cells, or of structs with no elements or no fields. */
export const encodingOfEmpty = (shape: Sizes, fields?: readonly string[]): object =>
  fields ? { class: "struct", shape, fields } : { class: "cell", shape };

export const unreadObject = (name: unknown, stored?: StoredForm): Unread =>
  unread(`it is a MATLAB object of the class ${JSON.stringify(name)}`, {}, stored);

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** Of UTF-16 code units, or of code points. */
export function fromCodes(codes: Codes): string {
  let text = "";
  for (let start = 0; start < codes.length; start += 4096)
    text += String.fromCodePoint(
      ...codes.subarray(start, start + 4096).map((code) => (code > 0x10ffff ? 0xfffd : code)),
    );
  return text;
}

/** The nesting of a char array's strings, and the length of each. Rows lie along the second dimension. */
export function rowsOf(shape: Sizes): [nesting: Sizes, length: number] {
  if (shape.length < 2) return [[], elementCount(shape)];
  return [shape.length === 2 && shape[0] <= 1 ? [] : shape.toSpliced(1, 1), shape[1]];
}

/**
 * One string for a row, and otherwise an array of the rows, with a level more for each dimension past two. `codes` are in
 * MATLAB's order.
 */
export function textOf(path: string, shape: Sizes, codes: Codes, decode = fromCodes): unknown {
  if (elementCount(shape) === 0) noteStoredForm(`shape of "${path}"`, () => [...shape]);
  const [nesting, length] = rowsOf(shape);
  if (nesting.length === 0) return decode(codes);
  const strides = columnStrides(shape);
  const row = codes.slice(0, length);
  const rowAt = (first: number): string => decode(row.map((_, column) => codes[first + column * strides[1]]));
  return nest(nesting, rowAt, strides.toSpliced(1, 1));
}
