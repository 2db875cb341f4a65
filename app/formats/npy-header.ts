// The header of a .npy file is a Python dictionary with three known keys. It is matched, never evaluated.
import type { DType } from "../protocol/dtype.ts";

export interface NpyHeader {
  readonly dtype: DType;
  readonly bigEndian: boolean;
  readonly fortranOrder: boolean;
  readonly shape: number[];
}

const TYPES: Readonly<Record<string, DType | undefined>> = {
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
};

const OTHER_KINDS: Readonly<Record<string, string | undefined>> = {
  O: "Python objects, which only pickle can rebuild, and pickle can run code",
  U: "text",
  S: "text",
  M: "dates",
  m: "time spans",
};

function field(text: string, key: string, value: RegExp): string {
  const match = new RegExp(`['"]${key}['"]\\s*:\\s*${value.source}`).exec(text);
  if (!match) throw new Error(`its header has no valid "${key}"`);
  return match[1];
}

export function parseNpyHeader(text: string): NpyHeader {
  if (/['"]descr['"]\s*:\s*\[/.test(text))
    throw new Error("it holds records with named fields, not one numeric type");
  const description = field(text, "descr", /['"]([^'"]{1,40})['"]/);
  const code = description.replace(/^[<>|=]/, "");
  const dtype = Object.hasOwn(TYPES, code) ? TYPES[code] : undefined;
  if (!dtype) {
    throw new Error(
      `it holds ${OTHER_KINDS[code[0]] ?? "a type that no tensor has"} (type "${description}")`,
    );
  }
  // Python 2 wrote long integers with a final L.
  const sizes = field(text, "shape", /\(([\dL,\s]*)\)/)
    .replace(/,\s*$/, "")
    .trim();
  const shape = sizes === "" ? [] : sizes.split(",").map((size) => Number(/^\s*(\d+)L?\s*$/.exec(size)?.[1]));
  if (shape.some(Number.isNaN)) throw new Error('its header has no valid "shape"');
  const fortranOrder = field(text, "fortran_order", /(True|False)/) === "True";
  return { dtype, bigEndian: description.startsWith(">"), fortranOrder, shape };
}
