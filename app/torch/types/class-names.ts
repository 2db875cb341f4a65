import type { Device } from "../../protocol/device.ts";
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

type Kind = "Tensor" | "Storage";

/** Such as "torch.FloatTensor" or "torch.cuda.FloatTensor". */
export function className(dtype: DType, kind: Kind = "Tensor", device: Device = "cpu"): string {
  return `torch.${device === "cpu" ? "" : "cuda."}${WORDS.get(dtype)}${kind}`;
}

export function classNameOf(
  { dtype, memory }: { dtype: DType; memory: { device: Device } },
  kind?: Kind,
): string {
  return className(dtype, kind, memory.device);
}

export function typeOfClass(name: unknown, device?: Device): DType | undefined {
  return [...WORDS.keys()].find((dtype) => className(dtype, "Tensor", device) === name);
}
