// A column of byte arrays, as JavaScript values.
import { isUtf8 } from "node:buffer";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import type { Allowance } from "./allowance.ts";
import type { Column } from "./column.ts";
import { readLevels } from "./lists.ts";
import type { BytesType } from "./types.ts";

/** What V8 takes for one, with its place in an array. */
const BYTES_PER_ITEM = { text: 32, uuid: 96, bytes: 200 };

type Item = string | Uint8Array | null;

/** An item for each entry, or undefined if they are more than is allowed. */
export function readItems(column: Column, type: BytesType, allowance: Allowance): Item[] | undefined {
  const count = column.sumOf("num_values");
  const itemAt =
    allowance.mayRead(column, count, BYTES_PER_ITEM[type.kind]) && itemReader(column, type, allowance);
  return itemAt ? Array.from({ length: count }, (_, entry) => itemAt(entry)) : undefined;
}

/** Gives the item of any entry. Text that is not UTF-8 stays bytes. */
export function itemReader(
  column: Column,
  { kind }: BytesType,
  allowance: Allowance,
): ((entry: number) => Item) | undefined {
  const lengths = toArray(column.view({ meaning: "length", dtype: "uint32" })) as Uint32Array;
  let size = 0;
  const ends = Float64Array.from(lengths, (length) => (size += length));
  if (!allowance.mayHoldBytes(2 * size)) return undefined;

  const bytes = Buffer.from(toArray(column.readBytes(size)).buffer);
  const definitions = readLevels(column, "definition");
  const itemAt = (start: number, end: number): Item => {
    if (kind === "uuid")
      return bytes.toString("hex", start, end).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
    if (kind === "text") {
      const text = bytes.toString("utf8", start, end);
      if (!text.includes("\ufffd") || isUtf8(bytes.subarray(start, end))) return text;
    }
    return new Uint8Array(bytes.subarray(start, end));
  };
  return (entry) =>
    definitions[entry] === column.leaf.valueLevel ? itemAt(ends[entry] - lengths[entry], ends[entry]) : null;
}
