// NumPy's arrays, as they lie in .npy files and in pickles.
import type { DType } from "../../protocol/dtype.ts";
import type { Nested } from "../../torch/elements/read.ts";
import { checkSizes, contiguousStrides, countOf } from "../../torch/layout/shape.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import type { Source } from "../io/source.ts";
import { unread } from "../members.ts";
import type { NpyHeader } from "./npy-header.ts";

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

const codeOf = ({ description }: NpyHeader): string => description.replace(/^[<>|=]/, "");

function whyNoTensor(header: NpyHeader): string {
  return `it holds ${OTHER_KINDS.get(codeOf(header)[0]) ?? "a type that no tensor has"} (type "${header.description}")`;
}

/** A Fortran-ordered array keeps its layout, as a view with reversed strides. */
export function readArray(data: Source, header: NpyHeader): Tensor {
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

function readTexts(
  data: Source,
  { description, fortranOrder, shape }: NpyHeader,
  unit: number,
  width: number,
): Nested<string> {
  const bytes = data.readBytes(0, countOf(shape) * width, "the text");
  if (unit === 4 && description.startsWith(">")) bytes.swap32();
  const strides = fortranOrder
    ? contiguousStrides(shape.toReversed()).toReversed()
    : contiguousStrides(shape);
  const decode = (item: Buffer): string =>
    unit === 1
      ? item.toString()
      : Array.from({ length: width / 4 }, (_, index) =>
          String.fromCodePoint(Math.min(item.readUInt32LE(index * 4), 0x10ffff)),
        ).join("");
  const build = (dim: number, position: number): Nested<string> => {
    if (dim < shape.length)
      return Array.from({ length: shape[dim] }, (_, index) =>
        build(dim + 1, position + index * strides[dim]),
      );
    // Each text is padded with zeros to the array's width.
    return decode(bytes.subarray(position * width, (position + 1) * width)).replace(/(?<!\0)\0+$/, "");
  };
  return build(0, 0);
}

/** An array that is one member among others: a tensor, strings, or a note of why it is neither. */
export function readArrayMember(data: Source, header: NpyHeader): unknown {
  const code = codeOf(header);
  if (NUMPY_TYPES.has(code)) return readArray(data, header);
  checkSizes(header.shape);
  const unit = code.startsWith("U") ? 4 : 1;
  const width = Number(/^[US](\d+)$/.exec(code)?.[1]) * unit;
  const room = countOf(header.shape.map((size) => size || 1)) * Math.max(width, 16);
  return room <= MOST_TEXT_BYTES ? readTexts(data, header, unit, width) : unread(whyNoTensor(header));
}
