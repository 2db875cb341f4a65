// Which of HDF5's datatypes are a tensor's.
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { DType } from "../../protocol/dtype.ts";
import { bitwiseAnd, bitwiseLeftShift, bitwiseRightShift } from "../../torch/operations/bitwise.ts";
import { to } from "../../torch/operations/conversion.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { decodeFloats, decodeIntegers, decodeLongIntegers } from "./bits.ts";
import {
  CLASSES,
  type Datatype,
  type FloatLayout,
  type IntegerLayout,
  type Layout,
} from "./headers/datatype.ts";

/** How a datatype's bytes become a tensor's elements. With neither function, they are those elements already. */
export interface ElementType {
  readonly dtype: DType;
  /** Element-wise steps from numbers of the type `stored`, of which a complex number has two. */
  readonly steps?: { readonly stored: DType; readonly apply: (stored: Tensor) => Tensor };
  /** From little-endian bytes. */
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
  if (!bits || count === 0 || start + count > layout.size * 8) return undefined;
  const dtype = `${layout.signed ? "int" : "uint"}${bits}` as DType;
  if (count === bits) return { dtype };
  if (bits === layout.size * 8) {
    // The wider unsigned types have no arithmetic, but these values have the same bits in a signed one.
    const apply = (stored: Tensor): Tensor =>
      layout.signed
        ? bitwiseRightShift(bitwiseLeftShift(stored, bits - start - count), bits - count)
        : bitwiseAnd(bitwiseRightShift(stored, start), 2n ** BigInt(count) - 1n);
    return { dtype, steps: { stored: `int${bits}` as DType, apply } };
  }
  return count > 53
    ? { dtype, decode: (bytes) => [decodeLongIntegers(bytes, layout), dtype] }
    : { dtype, decode: (bytes) => [decodeIntegers(bytes, layout), "float64"] };
}

const realType = (layout: Layout): ElementType | undefined =>
  isFloat(layout) ? floatType(layout) : integerType(layout);

function complexType(part: Layout): ElementType | undefined {
  const real = realType(part);
  const bits = isFloat(part) ? 0 : part.value[1];
  if (!real || real.dtype === "float8_e4m3fn" || bits > 53) return undefined;
  const isWide = real.dtype === "float64" || bits > 24;
  const dtype = isWide ? "complex128" : "complex64";
  if (real.decode)
    return {
      dtype,
      decode: (bytes) => [
        isFloat(part) ? decodeFloats(bytes, part) : decodeIntegers(bytes, part),
        "complex128",
      ],
    };
  if (isFloat(part) && part.size >= 4) return { dtype };
  const apply = (stored: Tensor): Tensor =>
    to(real.steps?.apply(stored) ?? stored, isWide ? "float64" : "float32");
  return { dtype, steps: { stored: real.steps?.stored ?? real.dtype, apply } };
}

export const isText = ({ type }: Datatype): boolean => CLASSES[type] === "strings";

/** h5py writes a bool as an enumeration of FALSE and TRUE. */
function isBool({ size, enumeration = {} }: Datatype): boolean {
  return (
    size === 1 && enumeration.FALSE === 0 && enumeration.TRUE === 1 && Object.keys(enumeration).length === 2
  );
}

/** h5py and MATLAB write a complex number as a record of two floats, and MATLAB also as one of two integers. */
function complexPart({ type, size, layout, members }: Datatype): Layout | undefined {
  if (CLASSES[type] === "complex numbers") return layout;
  const [real, imaginary] = members?.length === 2 ? members : [];
  if (!real?.layout || real.enumeration || CLASSES[real.type] === "complex numbers") return undefined;
  const names = `${real.name},${imaginary.name}`;
  const isPair =
    (isFloat(real.layout) ? /^(r,i|re,im|real,imag)$/i.test(names) : names === "real,imag") &&
    real.message.equals(imaginary.message) &&
    real.offset === 0 &&
    2 * real.size === size;
  return isPair ? real.layout : undefined;
}

function findElementType(type: Datatype): ElementType | undefined {
  if (isBool(type)) return { dtype: "bool" };
  const part = complexPart(type);
  return part ? complexType(part) : type.layout && realType(type.layout);
}

const elementTypes = new WeakMap<Datatype, ElementType | undefined>();

export function elementTypeOf(type: Datatype): ElementType | undefined {
  if (!elementTypes.has(type)) elementTypes.set(type, findElementType(type));
  return elementTypes.get(type);
}

/** The names of an enumeration's integers, as an attribute. */
export function enumerationOf(type: Datatype): [string, unknown][] {
  if (type.array) return enumerationOf(type.array.item);
  return type.enumeration && !isBool(type) ? [["__enum__", { ...type.enumeration }]] : [];
}

export function whyNoTensor({ type, size }: Datatype): string {
  return `it holds ${CLASSES[type] ?? "elements"} of a kind that no tensor has (${size} bytes each); read it with h5py`;
}

/** Whether an element's bytes are all of it, and do not point elsewhere. */
export function isSelfContained({ type, vlen, members, array }: Datatype): boolean {
  if (vlen || CLASSES[type] === "references" || CLASSES[type] === "ragged lists") return false;
  return (members ?? (array ? [array.item] : [])).every(isSelfContained);
}

/** A short text that differs whenever two datatypes do. */
export function typeName({ type, size, message }: Datatype): string {
  const digest = createHash("sha256").update(message).digest("hex").slice(0, 16);
  return `${CLASSES[type] ?? "elements"} of ${size} bytes, layout ${digest}`;
}
