// The types of elements. Zarr 2 spells them as NumPy does, and Zarr 3 has names of its own.
import { ELEMENT_BYTES, isComplex, isDType, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Codec } from "../encoded/chunks.ts";
import { checkDepth } from "../members.ts";
import { NUMPY_TYPES } from "../numpy/element-types.ts";
import { objectIn } from "../json.ts";
import { listIn, namedPart, quoted, sizesIn } from "./json.ts";

export interface ElementType {
  /** As NumPy spells it once it is decoded, and so little-endian. "|O" is a text of any length. */
  readonly description: string;
  /** Only for what a tensor can hold. */
  readonly dtype?: DType;
  readonly width: number;
  readonly isBigEndian: boolean;
  /** For records, as a .npy header lists them. */
  readonly fields?: string;
}

export const NUMPY_CODES = new Map([...NUMPY_TYPES].map(([code, dtype]) => [dtype, code]));

export const kindOf = ({ description }: ElementType): string => description[1];

const unknownType = (value: unknown): Error =>
  new Error(`its type ${quoted(value)} is not supported; in Python, save it with a type of NumPy's own`);

function numeric(dtype: DType, isBigEndian: boolean): ElementType {
  const width = ELEMENT_BYTES[dtype];
  const description = (width > 1 ? "<" : "|") + (NUMPY_CODES.get(dtype) ?? `V${width}`);
  return { description, dtype, width, isBigEndian };
}

function records(fields: readonly unknown[], depth: number): ElementType {
  checkDepth(depth);
  let width = 0;
  const spelt = fields.map((field) => {
    const [name, description, shape] = listIn(field);
    if (typeof name !== "string") throw unknownType(fields);
    const type = numpyType(description, depth + 1);
    if (kindOf(type) === "O") throw unknownType(fields);
    const sizes = sizesIn(shape ?? [], "field's shape", 0);
    width += type.width * elementCount(sizes);
    const order = type.isBigEndian ? ">" : type.description[0];
    const parts = [
      /^\w*$/.test(name) ? `'${name}'` : JSON.stringify(name),
      type.fields ?? `'${order}${type.description.slice(1)}'`,
      ...(sizes.length > 0 ? [`(${sizes.join(", ")}${sizes.length === 1 ? "," : ""})`] : []),
    ];
    return `(${parts.join(", ")})`;
  });
  if (width === 0) throw unknownType(fields);
  return { description: `|V${width}`, width, isBigEndian: false, fields: `[${spelt.join(", ")}]` };
}

/** Filters may name a type as "float32", and TensorStore has "bfloat16" and the like. */
export function numpyType(value: unknown, depth = 0): ElementType {
  if (Array.isArray(value)) return records(value, depth);
  if (isDType(value)) return numeric(value, false);
  const match = typeof value === "string" && /^([<>|=]?)([a-zA-Z])(\d{0,9})(\[\w+\])?$/.exec(value);
  if (!match) throw unknownType(value);
  const [, order, kind, digits, unit = ""] = match;
  const [isBigEndian, dtype, length] = [order === ">", NUMPY_TYPES.get(kind + digits + unit), Number(digits)];
  if (dtype) return numeric(dtype, isBigEndian);
  if (kind === "O") return { description: "|O", width: 1, isBigEndian: false };
  if (/[Mm]/.test(kind) && length === 8) return { description: `<${kind}8${unit}`, width: 8, isBigEndian };
  if (kind === "U" && length > 0) return { description: `<U${length}`, width: 4 * length, isBigEndian };
  if (/[SV]/.test(kind) && length > 0)
    return { description: `|${kind}${length}`, width: length, isBigEndian: false };
  throw unknownType(value);
}

/** Zarr 3's type as Zarr 2 would spell it. `order` is "<" or ">". */
export function spelledForNumpy(value: unknown, order: string, depth = 0): unknown {
  checkDepth(depth);
  const [name, settings] = namedPart(value, "data_type");
  if (isDType(name)) return NUMPY_CODES.has(name) ? order + NUMPY_CODES.get(name) : name;
  const { length_bytes: bytes, unit, scale_factor: scale = 1, fields } = settings;
  const [length, step] = [bytes, scale].map((each) => (typeof each === "number" ? each : NaN));
  const ticks =
    unit === "generic" ? "" : `[${step === 1 ? "" : step}${typeof unit === "string" ? unit : ""}]`;
  switch (name) {
    case "string":
    case "bytes":
    case "variable_length_bytes":
      return "|O";
    case "fixed_length_utf32":
      return `${order}U${length / 4}`;
    case "null_terminated_bytes":
      return `|S${length}`;
    case "raw_bytes":
      return `|V${length}`;
    case "numpy.datetime64":
    case "numpy.timedelta64":
      return `${order}${name === "numpy.datetime64" ? "M" : "m"}8${ticks.replace("μ", "u")}`;
    case "struct":
    case "structured":
      return listIn(fields).map((field) => {
        const [key, type] = Array.isArray(field)
          ? listIn(field)
          : [objectIn(field).name, objectIn(field).data_type];
        return [key, spelledForNumpy(type, order, depth + 1)];
      });
  }
  if (/^r\d+$/.test(name)) return `|V${Number(name.slice(1)) / 8}`;
  throw unknownType(value);
}

/** The codec, if one is needed, between this type's stored order of bytes and the little-endian one. */
export function swapFor(type: ElementType): Codec[] {
  const { dtype, width, isBigEndian } = type;
  const unit = kindOf(type) === "U" ? 4 : dtype && isComplex(dtype) ? width / 2 : width;
  return isBigEndian && unit > 1 ? [["swap", unit]] : [];
}
