import type { DType } from "../../protocol/dtype.ts";

/** The types that have a tensor class and a storage class, by the word that starts those classes' names. */
export const NAMED_TYPES = {
  Bool: "bool",
  Byte: "uint8",
  Char: "int8",
  Short: "int16",
  Int: "int32",
  Long: "int64",
  Half: "float16",
  BFloat16: "bfloat16",
  Float: "float32",
  Double: "float64",
} as const;

/** The others, as PyTorch prints them. */
const OTHER_TYPES = {
  UInt16: "uint16",
  UInt32: "uint32",
  UInt64: "uint64",
  Float8_e4m3fn: "float8_e4m3fn",
  Float8_e5m2: "float8_e5m2",
  ComplexFloat: "complex64",
  ComplexDouble: "complex128",
} as const;

const WORDS = new Map<DType, string>(
  Object.entries({ ...NAMED_TYPES, ...OTHER_TYPES }).map(([word, dtype]) => [dtype, word]),
);

/** Such as "torch.FloatTensor". */
export function className(dtype: DType, kind: "Tensor" | "Storage" = "Tensor"): string {
  return `torch.${WORDS.get(dtype)}${kind}`;
}

export function typeOfClass(name: unknown): DType | undefined {
  return [...WORDS.keys()].find((dtype) => className(dtype) === name);
}
