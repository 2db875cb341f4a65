import type { DType } from "../../protocol/dtype.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import type { StoredForm } from "../members.ts";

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

/** PyTorch's names for the types that Kindling lacks. It counts two 4-bit elements as one. */
const PYTORCH_NAMES = new Map(
  Object.entries({
    F8_E8M0: "float8_e8m0fnu",
    F8_E4M3FNUZ: "float8_e4m3fnuz",
    F8_E5M2FNUZ: "float8_e5m2fnuz",
  }),
);
const PACKED_PAIRS = "float4_e2m1fn_x2";
const OWN_TYPE = "safetensors' ";

const scaleLast = (shape: Sizes, factor: number): Sizes => shape.with(-1, shape.at(-1)! * factor);

/** The type and shape of a tensor that is not read, as another format would know them. */
export function storedLayoutOf(code: string, shape: Sizes): Pick<StoredForm, "type" | "shape"> {
  if (code === "F4" && shape.at(-1)! % 2 === 0) return { type: PACKED_PAIRS, shape: scaleLast(shape, 1 / 2) };
  return { type: PYTORCH_NAMES.get(code) ?? OWN_TYPE + code, shape };
}

/** The reverse, if the format has the type. */
export function ownLayoutOf({ type, shape }: StoredForm): { code: string; shape: Sizes } | undefined {
  if (!shape) return undefined;
  if (type === PACKED_PAIRS && shape.length > 0) return { code: "F4", shape: scaleLast(shape, 2) };
  const code = type.startsWith(OWN_TYPE)
    ? type.slice(OWN_TYPE.length)
    : [...PYTORCH_NAMES].find(([, name]) => name === type)?.[0];
  return code === undefined ? undefined : { code, shape };
}
