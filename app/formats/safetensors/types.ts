import type { DType } from "../../protocol/dtype.ts";
import type { SmallFloat } from "../small-floats.ts";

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

/** Those that are decoded to float32. A shape counts numbers, however many share a byte. */
export const SMALL_FLOATS = new Map<unknown, SmallFloat>(
  Object.entries({
    F4: "float4_e2m1fn_x2",
    F6_E2M3: "float6_e2m3fn",
    F6_E3M2: "float6_e3m2fn",
    F8_E8M0: "float8_e8m0fnu",
    F8_E4M3FNUZ: "float8_e4m3fnuz",
    F8_E5M2FNUZ: "float8_e5m2fnuz",
  } as const),
);

/** Starts the stored type of a tensor whose type is in neither list. */
export const OWN_TYPE = "safetensors' ";
