// NumPy's arrays, as they lie in .npy files and in pickles.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkSizes, shapeText } from "../../torch/layout/shape.ts";
import { isObject } from "../../torch/members.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import type { Source } from "../io/source.ts";
import { type Unread, bytesOf, unread } from "../members.ts";
import { notesOf } from "../provenance.ts";
import { fromSmallFloats, isSmallFloat } from "../small-floats.ts";
import { addedTypeIn, dtypeOf, isBigEndian, whyNoTensor, widthOf } from "./element-types.ts";
import type { NpyHeader } from "./npy-header.ts";
import { readRecords } from "./records.ts";
import { MOST_TEXT_BYTES, readTexts, textCostOf, textLayoutOf } from "./texts.ts";

export { NUMPY_TYPES } from "./element-types.ts";

/** A Fortran-ordered array keeps its layout, as a view with reversed strides. */
export function readArray(
  data: Source,
  { description, fortranOrder, shape }: NpyHeader,
  dtype: DType,
): Tensor {
  const sizes = fortranOrder ? shape.toReversed() : shape;
  const tensor = data.readTensor(0, sizes, dtype, "the array", isBigEndian(description));
  return fortranOrder ? viewOf(tensor, shape, tensor.strides.toReversed()) : tensor;
}

/** The header of each array that was read, by which it is written as it came. */
const headers = new WeakMap<object, NpyHeader>();

/** `key` is the value's name in `container`. */
export function headerOf(value: unknown, container?: unknown, key?: unknown): NpyHeader | undefined {
  return headers.get(value as object) ?? notesOf(container)?.headers?.get(key);
}

/** Whether text that was loaded from an array was bytes or Unicode, and the shape that an empty list has lost. */
export function textTypeOf(value: unknown, container?: unknown, key?: unknown): string | undefined {
  const header = headerOf(value, container, key);
  const layout = header && textLayoutOf(header.description);
  if (!layout) return undefined;
  return (
    (layout.unit === 1 ? "bytes" : "str") +
    (elementCount(header.shape) === 0 ? ` ${shapeText(header.shape)}` : "")
  );
}

export function withHeader<Value>(value: Value, header: NpyHeader): Value {
  if (isObject(value)) headers.set(value, header);
  return value;
}

/** How many bytes the elements take, unless they are objects. */
export function byteCountOf({ description, record, shape }: NpyHeader): number | undefined {
  const width = record?.width ?? widthOf(description);
  return width === undefined ? undefined : elementCount(shape) * width;
}

export function unreadArray(bytes: Source, header: NpyHeader, reason: string): Unread {
  const { description, fields, fortranOrder, shape } = header;
  const type = (fields ?? description) + (fortranOrder ? " in Fortran order" : "");
  return unread(reason, {}, { type, shape, bytes: bytesOf(bytes) });
}

function readValue(data: Source, header: NpyHeader): unknown {
  const { description, record, rawTypes, shape } = header;
  const dtype = dtypeOf(description, rawTypes);
  checkSizes(shape);
  if (record) return readRecords(data, header, record);
  if (dtype) return readArray(data, header, dtype);
  const added = addedTypeIn(description, rawTypes);
  if (added && isSmallFloat(added)) return fromSmallFloats(added, readArray(data, header, "uint8"), shape);
  if (textCostOf(header) <= MOST_TEXT_BYTES) return readTexts(data, header);
  const bytes = data.part(0, byteCountOf(header) ?? data.size, "the array");
  return unreadArray(bytes, header, whyNoTensor(description));
}

/** An array of anything but objects: a tensor, texts, an object of fields, or a note of why it is none of them. */
export const readArrayMember = (data: Source, header: NpyHeader): unknown =>
  withHeader(readValue(data, header), header);
