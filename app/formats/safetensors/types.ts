import type { DType } from "../../protocol/dtype.ts";

/** The element types by the format's names. */
export const TYPES = new Map<unknown, DType>(
  Object.entries({
    BOOL: "bool",
    U8: "uint8",
    U16: "uint16",
    U32: "uint32",
    U64: "uint64",
    I8: "int8",
    I16: "int16",
    I32: "int32",
    I64: "int64",
    F8_E4M3: "float8_e4m3fn",
    F8_E5M2: "float8_e5m2",
    F16: "float16",
    BF16: "bfloat16",
    F32: "float32",
    F64: "float64",
    C64: "complex64",
  } as const),
);
