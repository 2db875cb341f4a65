// Lists that are shown and compared as one value, since a row for each item would bury a file's tensors.
import { hiddenOf } from "../formats/members.ts";

const MOST_LISTED = 100;
const DEEPEST = 64;

/** Its items and those of the lists in it. NaN if it holds anything else, or holds one list twice. */
function itemsIn(list: readonly unknown[], seen: Set<unknown>, depth: number): number {
  let count = list.length;
  for (const item of list) {
    if (typeof item === "string" || item === null || item instanceof Uint8Array) continue;
    if (!Array.isArray(item) || depth === DEEPEST || seen.has(item) || hiddenOf(item).length > 0) return NaN;
    count += itemsIn(item, seen.add(item), depth + 1);
    if (Number.isNaN(count)) break;
  }
  return count;
}

/** Whether it is a long list of texts, nulls, bytes and lists of those, such as a vocabulary or a column of text. */
export function isLongList(value: unknown): value is unknown[] {
  return Array.isArray(value) && itemsIn(value, new Set([value]), 0) > MOST_LISTED;
}
