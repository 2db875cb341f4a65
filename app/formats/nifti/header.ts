// The header of NIfTI-1, NIfTI-2 and Analyze 7.5, with the names of nifti1.h. No library fits, since nifti-reader-js
// wants the whole file in a buffer, and inflates it in JavaScript.
import { isUtf8 } from "node:buffer";
import type { Source } from "../io/source.ts";
import { hasMagic, headerSizeOf } from "./signature.ts";

const WIDTHS = { u8: 1, i16: 2, i32: 4, i64: 8, f32: 4, f64: 8 };
type NumberType = keyof typeof WIDTHS;

/** A field's offset and type in version 1, and then in version 2. */
type Place = readonly [number, NumberType, number, NumberType];

const NUMBERS = {
  dim_info: [39, "u8", 524, "u8"],
  intent_p1: [56, "f32", 80, "f64"],
  intent_p2: [60, "f32", 88, "f64"],
  intent_p3: [64, "f32", 96, "f64"],
  intent_code: [68, "i16", 504, "i32"],
  datatype: [70, "i16", 12, "i16"],
  slice_start: [74, "i16", 224, "i64"],
  vox_offset: [108, "f32", 168, "i64"],
  scl_slope: [112, "f32", 176, "f64"],
  scl_inter: [116, "f32", 184, "f64"],
  slice_end: [120, "i16", 232, "i64"],
  slice_code: [122, "u8", 496, "i32"],
  xyzt_units: [123, "u8", 500, "i32"],
  cal_max: [124, "f32", 192, "f64"],
  cal_min: [128, "f32", 200, "f64"],
  slice_duration: [132, "f32", 208, "f64"],
  toffset: [136, "f32", 216, "f64"],
  qform_code: [252, "i16", 344, "i32"],
  sform_code: [254, "i16", 348, "i32"],
  quatern_b: [256, "f32", 352, "f64"],
  quatern_c: [260, "f32", 360, "f64"],
  quatern_d: [264, "f32", 368, "f64"],
  qoffset_x: [268, "f32", 376, "f64"],
  qoffset_y: [272, "f32", 384, "f64"],
  qoffset_z: [276, "f32", 392, "f64"],
} as const satisfies Record<string, Place>;

/** With the length of each. */
const LISTS = {
  dim: [8, [40, "i16", 16, "i64"]],
  pixdim: [8, [76, "f32", 104, "f64"]],
  srow_x: [4, [280, "f32", 400, "f64"]],
  srow_y: [4, [296, "f32", 432, "f64"]],
  srow_z: [4, [312, "f32", 464, "f64"]],
} as const satisfies Record<string, [number, Place]>;

/** The length of each, and its offset in either version. */
const TEXTS = { descrip: [80, 148, 240], aux_file: [24, 228, 320], intent_name: [16, 328, 508] } as const;

export type Fields = Record<keyof typeof NUMBERS, number> &
  Record<keyof typeof LISTS, number[]> &
  Record<keyof typeof TEXTS, string>;

export interface Header {
  /** 0 is Analyze, in which the fields about orientation, intent and slices mean something else. */
  readonly version: 0 | 1 | 2;
  readonly size: number;
  readonly isBigEndian: boolean;
  /** Whether the voxels are in a file of their own. */
  readonly isPair: boolean;
  readonly fields: Fields;
  /** The largest and smallest stored values, which version 2 lacks. */
  readonly glmax: number;
  readonly glmin: number;
}

export const NOT_NIFTI =
  "it does not start as a NIfTI or Analyze header does. If it is an ENVI image, convert it to TIFF with gdal_translate";

export function numberAt(bytes: Buffer, offset: number, type: NumberType, isBigEndian: boolean): number {
  const own = Buffer.from(bytes.subarray(offset, offset + WIDTHS[type]));
  if (isBigEndian) own.reverse();
  if (type === "f32") return own.readFloatLE();
  if (type === "f64") return own.readDoubleLE();
  if (type === "i64") return Number(own.readBigInt64LE());
  return type === "u8" ? own[0] : own.readIntLE(0, own.length);
}

function textOf(bytes: Buffer): string {
  const text = bytes.subarray(0, bytes.includes(0) ? bytes.indexOf(0) : undefined);
  return text.toString(isUtf8(text) ? "utf8" : "latin1");
}

function mapped<Given>(table: Record<string, Given>, read: (given: Given) => unknown): object {
  return Object.fromEntries(Object.entries(table).map(([name, given]) => [name, read(given)]));
}

/** `first` gives at least that many of the file's first bytes, if it has them. */
export function readHeader(first: (length: number) => Source): Header {
  const found = headerSizeOf(first(4).head(4));
  if (!found) throw new Error(NOT_NIFTI);
  const [size, isBigEndian] = found;
  const bytes = first(size).readBytes(0, size, "its header");
  const isSecond = size === 540;
  if (isSecond && !hasMagic(bytes)) throw new Error(NOT_NIFTI);
  if (isSecond && !["0d0a1a0a", "00000000"].includes(bytes.toString("hex", 8, 12)))
    throw new Error("its line endings have been converted, as for text; copy it again as a binary file");
  const read = (place: Place, index = 0): number => {
    const [offset, type] = isSecond ? [place[2], place[3]] : [place[0], place[1]];
    return numberAt(bytes, offset + index * WIDTHS[type], type, isBigEndian);
  };
  const fields = {
    ...mapped(LISTS, ([length, place]) => Array.from({ length }, (_, index) => read(place, index))),
    ...mapped(NUMBERS, (place) => read(place)),
    ...mapped(TEXTS, ([length, ...offsets]) =>
      textOf(bytes.subarray(offsets[Number(isSecond)]).subarray(0, length)),
    ),
  } as Fields;
  const [glmax, glmin] = [140, 144].map((offset) =>
    isSecond ? 0 : numberAt(bytes, offset, "i32", isBigEndian),
  );
  const version = isSecond ? 2 : hasMagic(bytes) ? 1 : 0;
  const isPair = version === 0 || bytes.toString("latin1", isSecond ? 5 : 345)[0] === "i";
  return { version, size, isBigEndian, isPair, fields, glmax, glmin };
}
