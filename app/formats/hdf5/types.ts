// Which of HDF5's datatypes are a tensor's.
import type { Metadata } from "h5wasm";
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { DType } from "../../protocol/dtype.ts";
import { decodeFloats, decodeIntegers, decodeLongIntegers } from "./bits.ts";
import { CLASSES, layoutsIn, type FloatLayout, type IntegerLayout, type Layout } from "./headers/datatype.ts";

/** How the library's little-endian bytes become a tensor's elements. */
export interface ElementType {
  readonly dtype: DType;
  /** Absent where the bytes are those elements already. */
  readonly decode?: (bytes: Buffer) => [values: ArrayBufferView, held: DType];
}

/** A sign, an exponent and a mantissa that fill their bytes, as IEEE 754 arranges them. */
const ieee = (exponent: number, mantissa: number): FloatLayout => ({
  size: (1 + exponent + mantissa) / 8,
  sign: exponent + mantissa,
  exponent: [mantissa, exponent],
  mantissa: [0, mantissa],
  bias: 2 ** (exponent - 1) - 1,
});

const FLOATS = {
  float32: ieee(8, 23),
  float64: ieee(11, 52),
  float16: ieee(5, 10),
  bfloat16: ieee(8, 7),
  float8_e4m3fn: ieee(4, 3),
  float8_e5m2: ieee(5, 2),
} satisfies Partial<Record<DType, FloatLayout>>;

const isFloat = (layout: Layout): layout is FloatLayout => "bias" in layout;

function holds(wide: FloatLayout, { exponent, mantissa, bias }: FloatLayout): boolean {
  const largestPower = 2 ** exponent[1] - 2 - bias;
  const hasRange = largestPower <= wide.bias && bias + mantissa[1] <= wide.bias + wide.mantissa[1];
  return hasRange && mantissa[1] <= wide.mantissa[1];
}

function floatType(layout: FloatLayout): ElementType | undefined {
  const same = Object.entries(FLOATS).find(([, each]) => isDeepStrictEqual(each, layout));
  if (same) return { dtype: same[0] as DType };
  const dtype = (["float32", "float64"] as const).find((name) => holds(FLOATS[name], layout));
  return dtype && { dtype, decode: (bytes) => [decodeFloats(bytes, layout), "float64"] };
}

function integerType(layout: IntegerLayout): ElementType | undefined {
  const [start, count] = layout.value;
  const bits = [8, 16, 32, 64].find((width) => width >= layout.size * 8);
  if (!bits || start + count > layout.size * 8) return undefined;
  const dtype = `${layout.signed ? "int" : "uint"}${bits}` as DType;
  if (count === bits) return { dtype };
  return count > 53
    ? { dtype, decode: (bytes) => [decodeLongIntegers(bytes, layout), dtype] }
    : { dtype, decode: (bytes) => [decodeIntegers(bytes, layout), "float64"] };
}

function complexType(part: Layout): ElementType | undefined {
  if (!isFloat(part)) {
    const bits = part.value[1];
    const dtype = bits <= 24 ? "complex64" : "complex128";
    return bits > 53 ? undefined : { dtype, decode: (bytes) => [decodeIntegers(bytes, part), "complex128"] };
  }
  const real = floatType(part);
  if (!real || real.dtype === "float8_e4m3fn") return undefined;
  const dtype = real.dtype === "float64" ? "complex128" : "complex64";
  if (!real.decode && part.size >= 4) return { dtype };
  return { dtype, decode: (bytes) => [decodeFloats(bytes, part), "complex128"] };
}

export const isText = ({ type }: Metadata): boolean => CLASSES[type] === "strings";

/** h5py writes a bool as an enumeration of FALSE and TRUE. */
export function isBool({ size, enum_type }: Metadata): boolean {
  return (
    size === 1 && enum_type?.nmembers === 2 && enum_type.members.FALSE === 0 && enum_type.members.TRUE === 1
  );
}

/** h5py and MATLAB write a complex number as a record of two floats, and MATLAB also as one of two integers. */
function isComplex(
  { type, size, littleEndian, compound_type }: Metadata,
  [real, imaginary]: Layout[],
): boolean {
  if (CLASSES[type] === "complex numbers") return true;
  const members = compound_type?.members ?? [];
  const names = members.map(({ name }) => name).join();
  return (
    (isFloat(real) ? /^(r,i|re,im|real,imag)$/i.test(names) : names === "real,imag") &&
    isDeepStrictEqual(real, imaginary) &&
    members.every(
      (member, index) =>
        member.littleEndian === littleEndian &&
        member.size * 2 === size &&
        member.offset === index * member.size,
    )
  );
}

/** `message` is the datatype as the file holds it. */
export function elementTypeOf(metadata: Metadata, message: Buffer): ElementType | undefined {
  // h5wasm cannot change the byte order of an enumeration.
  if (metadata.enum_type && !metadata.littleEndian) return undefined;
  if (isBool(metadata)) return { dtype: "bool" };
  const layouts = layoutsIn(message);
  const [layout] = layouts;
  if (!layout) return undefined;
  if (layouts.length > 1) return isComplex(metadata, layouts) ? complexType(layout) : undefined;
  return isFloat(layout) ? floatType(layout) : integerType(layout);
}

export function whyNoTensor({ type, size }: Metadata): string {
  return `it holds ${CLASSES[type] ?? "elements"} of a kind that no tensor has (${size} bytes each)`;
}

/** Whether an element's bytes are all of it, and do not point elsewhere. */
export function isSelfContained({ type, vlen, compound_type, array_type }: Metadata): boolean {
  if (vlen || CLASSES[type] === "references" || CLASSES[type] === "ragged lists") return false;
  return (compound_type?.members ?? (array_type ? [array_type] : [])).every(isSelfContained);
}

/** A short text that differs whenever two datatypes do. Some headers pad a message with zeros. */
export function typeName({ type, size }: Metadata, message: Buffer): string {
  const unpadded = message.subarray(0, message.findLastIndex((byte) => byte !== 0) + 1);
  const digest = createHash("sha256").update(unpadded).digest("hex").slice(0, 16);
  return `${CLASSES[type] ?? "elements"} of ${size} bytes, layout ${digest}`;
}
