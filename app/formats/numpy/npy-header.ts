// The header of a .npy file is a Python dictionary with three known keys. It is matched, never evaluated.
import type { AddedType } from "./element-types.ts";
import { leadingList, parseFields, type RecordType } from "./record-types.ts";
import { MAGIC } from "./signature.ts";

export interface NpyHeader {
  /** NumPy's name for the type, such as "<f4". Records with named fields are "V". */
  readonly description: string;
  /** For records, the list of their fields as the header spells it. */
  readonly fields?: string;
  readonly record?: RecordType;
  /** What raw bytes are read as, by their width. The file does not say. */
  readonly rawTypes?: readonly AddedType[];
  /** Set if it does say, as a pickle does. */
  readonly isTypeNamed?: boolean;
  readonly fortranOrder: boolean;
  readonly shape: number[];
}

function field(text: string, key: string, value: RegExp): string {
  const match = new RegExp(`['"]${key}['"]\\s*:\\s*${value.source}`).exec(text);
  if (!match) throw new Error(`its header has no valid "${key}"`);
  return match[1];
}

export function parseNpyHeader(whole: string): NpyHeader {
  const list = /['"]descr['"]\s*:\s*(\[.*)/s.exec(whole)?.[1];
  const fields = list && leadingList(list);
  // A field's name may look like one of the other keys.
  const text = fields ? whole.replace(fields, "") : whole;
  const description = fields ? "V" : field(text, "descr", /['"]([^'"]{1,40})['"]/);
  // Python 2 wrote long integers with a final L.
  const sizes = field(text, "shape", /\(([\dL,\s]*)\)/)
    .replace(/,\s*$/, "")
    .trim();
  const shape = sizes === "" ? [] : sizes.split(",").map((size) => Number(/^\s*(\d+)L?\s*$/.exec(size)?.[1]));
  if (shape.some(Number.isNaN)) throw new Error('its header has no valid "shape"');
  const fortranOrder = field(text, "fortran_order", /(True|False)/) === "True";
  return { description, fields, record: fields ? parseFields(fields) : undefined, fortranOrder, shape };
}

/** All that comes before the elements, in the oldest version of the format that can hold it. */
export function headerBytes({ description, fields, fortranOrder, shape }: NpyHeader): Buffer {
  const sizes = shape.join(", ") + (shape.length === 1 ? "," : "");
  const dictionary = `{'descr': ${fields ?? `'${description}'`}, 'fortran_order': ${fortranOrder ? "True" : "False"}, 'shape': (${sizes}), }`;
  const version = /\P{ASCII}/u.test(dictionary) ? 3 : dictionary.length > 0xff00 ? 2 : 1;
  const start = version === 1 ? 10 : 12;
  // The array starts at a multiple of 64 bytes.
  const header = Buffer.alloc(Math.ceil((start + Buffer.byteLength(dictionary) + 1) / 64) * 64, " ");
  header.write(`${MAGIC}${String.fromCharCode(version)}\0`, "latin1");
  header.writeUIntLE(header.length - start, 8, start - 8);
  header.write(dictionary, start);
  header.write("\n", header.length - 1);
  return header;
}
