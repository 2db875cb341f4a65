// The element types of ggml, by their numbers in a file.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";

export interface GgmlType {
  readonly name: string;
  /** Left out for a type that is not decoded. */
  readonly block?: { readonly elements: number; readonly bytes: number };
  /** Only for a type that is not quantised. */
  readonly dtype?: DType;
  /**
   * Where a block has its 16-bit floats, which a big-endian file swaps. It is left out for a type with other wide
   * fields, whose order in such a file nothing settles.
   */
  readonly halves?: readonly number[];
}

const plain = (name: string, dtype: DType): GgmlType => ({
  name,
  dtype,
  block: { elements: 1, bytes: ELEMENT_BYTES[dtype] },
});

/** native/encoded/ggml.h decodes these. */
const quantised = (name: string, elements: number, bytes: number, halves?: number[]): GgmlType => ({
  name,
  block: { elements, bytes },
  halves,
});

const TYPES: Readonly<Record<number, GgmlType | undefined>> = {
  0: plain("F32", "float32"),
  1: plain("F16", "float16"),
  2: quantised("Q4_0", 32, 18, [0]),
  3: quantised("Q4_1", 32, 20, [0, 2]),
  6: quantised("Q5_0", 32, 22),
  7: quantised("Q5_1", 32, 24),
  8: quantised("Q8_0", 32, 34, [0]),
  9: { name: "Q8_1" },
  10: quantised("Q2_K", 256, 84, [80, 82]),
  11: quantised("Q3_K", 256, 110, [108]),
  12: quantised("Q4_K", 256, 144, [0, 2]),
  13: quantised("Q5_K", 256, 176, [0, 2]),
  14: quantised("Q6_K", 256, 210, [208]),
  15: { name: "Q8_K" },
  16: quantised("IQ2_XXS", 256, 66),
  17: quantised("IQ2_XS", 256, 74),
  18: quantised("IQ3_XXS", 256, 98),
  19: quantised("IQ1_S", 256, 50),
  20: quantised("IQ4_NL", 32, 18, [0]),
  21: quantised("IQ3_S", 256, 110, [0]),
  22: quantised("IQ2_S", 256, 82, [0]),
  23: quantised("IQ4_XS", 256, 136),
  24: plain("I8", "int8"),
  25: plain("I16", "int16"),
  26: plain("I32", "int32"),
  27: plain("I64", "int64"),
  28: plain("F64", "float64"),
  29: quantised("IQ1_M", 256, 56),
  30: { ...plain("BF16", "bfloat16"), halves: [0] },
  31: { name: "Q4_0_4_4" },
  32: { name: "Q4_0_4_8" },
  33: { name: "Q4_0_8_8" },
  34: quantised("TQ1_0", 256, 54, [52]),
  35: quantised("TQ2_0", 256, 66, [64]),
  39: quantised("MXFP4", 32, 17, []),
  40: quantised("NVFP4", 64, 36, []),
  41: quantised("Q1_0", 128, 18, [0]),
};

export const typeWith = (id: number): GgmlType => TYPES[id] ?? { name: `ggml's type ${id}` };
