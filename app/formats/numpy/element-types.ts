// NumPy's types, by their descriptions such as "<f4".
import { isDType, type DType } from "../../protocol/dtype.ts";
import { copyOf } from "../../torch/elements/copy.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { Source } from "../io/source.ts";
import { asBytes } from "../members.ts";
import { textLayoutOf } from "./texts.ts";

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

/** The types that the ml_dtypes package adds to NumPy. A pickle names them, but a .npy file has only their width. */
export const ADDED_TYPES = [
  "bfloat16",
  "float8_e4m3fn",
  "float8_e5m2",
  "float8_e4m3fnuz",
  "float8_e5m2fnuz",
  "float8_e8m0fnu",
] as const;

export type AddedType = (typeof ADDED_TYPES)[number];

const OTHER_KINDS = new Map(
  Object.entries({ O: "Python objects", U: "text", S: "text", M: "dates", m: "time spans", V: "raw bytes" }),
);

export const codeOf = (description: string): string => description.replace(/^[<>|=]/, "");

export const isBigEndian = (description: string): boolean => description.startsWith(">");

export const isObjectType = (description: string): boolean => /^(O\d*|object_?)$/.test(codeOf(description));

/** The bytes in an element. Undefined for any description that NumPy might take for objects, such as "T" or "u1,O". */
export function widthOf(description: string): number | undefined {
  const width =
    textLayoutOf(description)?.width ?? /^(?![OT])[a-zA-Z](\d+)(\[\w+\])?$/.exec(codeOf(description))?.[1];
  return width === undefined ? undefined : Number(width);
}

/** Raw bytes have the first of `rawTypes` that is as wide as they are. */
export function addedTypeIn(description: string, rawTypes: readonly AddedType[] = []): AddedType | undefined {
  // Of all that ml_dtypes adds, this one alone calls itself a float.
  if (codeOf(description) === "f1") return "float8_e5m2";
  return rawTypes.find((type) => codeOf(description) === (type === "bfloat16" ? "V2" : "V1"));
}

export function dtypeOf(description: string, rawTypes?: readonly AddedType[]): DType | undefined {
  const added = addedTypeIn(description, rawTypes);
  return isDType(added) ? added : NUMPY_TYPES.get(codeOf(description));
}

export function whyNoTensor(description: string): string {
  const kind = OTHER_KINDS.get(codeOf(description)[0]) ?? "a type that no tensor has";
  const likely = addedTypeIn(description, ADDED_TYPES);
  const advice = likely
    ? `, which is how NumPy saves ml_dtypes' ${likely}; to read them as that, pass { dtype: "${likely}" }`
    : "";
  return `it holds ${kind} (type "${description}")${advice}`;
}

/** What the int64 elements of dates or time spans count. */
export function timeUnitsOf(description: string): string | undefined {
  const [, kind, unit = ""] = /^([Mm])8(?:\[(\w+)\])?$/.exec(codeOf(description)) ?? [];
  if (!kind) return undefined;
  return kind === "M" && unit ? `${unit} since 1970-01-01` : unit;
}

/** A copy whose elements have their bytes in the other order. */
export function byteSwapped(tensor: Tensor): Tensor {
  const bytes = Source.ofBytes(asBytes(copyOf(tensor)), "");
  return bytes.readTensor(0, tensor.sizes, tensor.dtype, "the array", true);
}
