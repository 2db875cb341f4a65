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

/** An item for each entry, or undefined if they are more than is allowed. Text that is not UTF-8 stays bytes. */
export function readItems(column: Column, { kind }: BytesType, allowance: Allowance): Item[] | undefined {
  if (!allowance.mayRead(column, column.sumOf("num_values"), BYTES_PER_ITEM[kind])) return undefined;
  const lengths = toArray(column.view({ meaning: "length", dtype: "uint32" })) as Uint32Array;
  const size = lengths.reduce((sum, length) => sum + length, 0);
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
  const items: Item[] = [];
  for (let entry = 0, start = 0; entry < lengths.length; start += lengths[entry++])
    items.push(definitions[entry] === column.leaf.valueLevel ? itemAt(start, start + lengths[entry]) : null);
  return items;
}
