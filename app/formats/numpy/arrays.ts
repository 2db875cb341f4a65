// NumPy's arrays, as they lie in .npy files and in pickles.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkSizes, shapeText } from "../../torch/layout/shape.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import type { Source } from "../io/source.ts";
import { type Unread, bytesOf, unread } from "../members.ts";
import { notesOf } from "../provenance.ts";
import type { NpyHeader } from "./npy-header.ts";
import { readTexts, textLayoutOf } from "./texts.ts";

export const NUMPY_TYPES = new Map<string, DType>(
  Object.entries({
    b1: "bool",
    u1: "uint8",
    u2: "uint16",
    u4: "uint32",
    u8: "uint64",
    i1: "int8",
    i2: "int16",
    i4: "int32",
    i8: "int64",
    f2: "float16",
    f4: "float32",
    f8: "float64",
    c8: "complex64",
    c16: "complex128",
  } as const),
);

const OTHER_KINDS = new Map(
  Object.entries({
    O: "Python objects, which only pickle can rebuild, and pickle can run code",
    U: "text",
    S: "text",
    M: "dates",
    m: "time spans",
    V: "records or raw bytes, not one numeric type",
  }),
);

/** More text than this would crowd the JavaScript heap. */
const MOST_TEXT_BYTES = 1 << 26;

export const codeOf = ({ description }: NpyHeader): string => description.replace(/^[<>|=]/, "");

export function whyNoTensor(header: NpyHeader): string {
  return `it holds ${OTHER_KINDS.get(codeOf(header)[0]) ?? "a type that no tensor has"} (type "${header.description}")`;
}

/** A Fortran-ordered array keeps its layout, as a view with reversed strides. */
function readArray(data: Source, header: NpyHeader): Tensor {
  const { description, fortranOrder, shape } = header;
  const dtype = NUMPY_TYPES.get(codeOf(header));
  if (!dtype) throw new Error(whyNoTensor(header));
  const tensor = data.readTensor(
    0,
    fortranOrder ? shape.toReversed() : shape,
    dtype,
    "the array",
    description.startsWith(">"),
  );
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

/** How many bytes the elements take. Objects are a pickle, and the size of a record is not worked out. */
export function byteCountOf(header: NpyHeader): number | undefined {
  const width = textLayoutOf(header.description)?.width ?? /^[a-zA-NP-Z](\d+)/.exec(codeOf(header))?.[1];
  return width === undefined ? undefined : elementCount(header.shape) * Number(width);
}

function unreadArray(data: Source, header: NpyHeader): Unread {
  const { description, fields, fortranOrder, shape } = header;
  const bytes = bytesOf(data.part(0, byteCountOf(header) ?? data.size, "the array"));
  const type = (fields ?? description) + (fortranOrder ? " in Fortran order" : "");
  return unread(whyNoTensor(header), {}, { type, shape, bytes });
}

function readValue(data: Source, header: NpyHeader): unknown {
  if (NUMPY_TYPES.has(codeOf(header))) return readArray(data, header);
  checkSizes(header.shape);
  const width = textLayoutOf(header.description)?.width ?? Infinity;
  const capacity = elementCount(header.shape.map((size) => size || 1)) * Math.max(width, 16);
  return capacity <= MOST_TEXT_BYTES ? readTexts(data, header) : unreadArray(data, header);
}

/** An array that is one member among others: a tensor, texts, or a note of why it is neither. */
export function readArrayMember(data: Source, header: NpyHeader): unknown {
  const value = readValue(data, header);
  if (typeof value === "object" && value !== null) headers.set(value, header);
  return value;
}
