// A column's lists: as further dimensions if they are even, and otherwise as nested arrays.
import { elementCount } from "../../protocol/view-geometry.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { viewOf } from "../../torch/tensor.ts";
import type { Allowance } from "./allowance.ts";
import type { ArrowField } from "./arrow-schema.ts";
import type { Column } from "./column.ts";

/** The sizes of lists are looked for among this many entries. */
const MOST_ENTRIES_SEARCHED = 1 << 26;

interface Levels {
  readonly repetitions: Uint8Array;
  readonly definitions: Uint8Array;
}

export function readLevels(
  column: Column,
  meaning: "repetition" | "definition",
  most = Infinity,
): Uint8Array {
  const levels = column.view({ meaning, dtype: "uint8" });
  return toArray(viewOf(levels, [Math.min(levels.numel(), most)], [1])) as Uint8Array;
}

const levelsOf = (column: Column, most?: number): Levels => ({
  repetitions: readLevels(column, "repetition", most),
  definitions: readLevels(column, "definition", most),
});

/** The sizes of the first list at each depth around the first item. Undefined if the levels end before those do. */
function sizesIn(
  { repetitions, definitions }: Levels,
  itemLevels: readonly number[],
  isAll: boolean,
): number[] | undefined {
  const first = definitions.findIndex((level) => level >= itemLevels[itemLevels.length - 1]);
  if (first < 0) return undefined;
  const next = repetitions.indexOf(0, first + 1);
  if (next < 0 && !isAll) return undefined;
  const end = next < 0 ? repetitions.length : next;
  return itemLevels.map((_, depth) => {
    let [start, size] = [first, 1];
    while (repetitions[start] > depth) start--;
    for (let entry = start + 1; entry < end && repetitions[entry] > depth; entry++)
      if (repetitions[entry] === depth + 1) size++;
    return size;
  });
}

function firstSizesOf(column: Column): number[] | undefined {
  const entries = column.sumOf("num_values");
  for (let most = 1 << 14; most <= MOST_ENTRIES_SEARCHED; most *= 8) {
    const sizes = sizesIn(levelsOf(column, most), column.leaf.itemLevels, most >= entries);
    if (sizes || most >= entries) return sizes;
  }
  return undefined;
}

/** Whether each row group has as many entries as lists of these sizes need. A null list is one entry. */
function suitsCounts(column: Column, sizes: readonly number[]): boolean {
  const perRow = elementCount(sizes);
  return column.chunks.every((chunk, group) => {
    const missing = column.footer.groups[group].rows * perRow - chunk.count("num_values");
    if (missing === 0) return true;
    if (!(missing > 0 && Number.isSafeInteger(missing))) return false;
    return sizes.length > 1 || missing % (perRow - 1) === 0;
  });
}

/** The size of the lists at each depth, or undefined if they differ. Whatever is not checked here, decoding checks. */
export function evenSizesOf(
  column: Column,
  arrow: ArrowField | undefined,
  allowance: Allowance,
): number[] | undefined {
  const depths = column.leaf.itemLevels.length;
  if (depths === 0) return [];
  const fixed = arrow?.sizes.filter((size): size is number => !!size && size > 0);
  if (fixed?.length === depths && suitsCounts(column, fixed)) return fixed;
  if (column.footer.rows === 0) return new Array<number>(depths).fill(0);
  const sizes = firstSizesOf(column);
  if (!sizes || !suitsCounts(column, sizes)) return undefined;
  return column.suits({ meaning: "definition", dtype: "uint8", sizes }, allowance.maySurvey(column))
    ? sizes
    : undefined;
}

/**
 * A list, or null, for each row. `listOf` makes an innermost list from a range of entries. Undefined if the lists are
 * more than may be held.
 */
export function nestedLists(
  column: Column,
  listOf: (start: number, end: number) => unknown,
  mayHoldList: () => boolean,
): unknown[] | undefined {
  const { itemLevels } = column.leaf;
  const { repetitions, definitions } = levelsOf(column);
  let isAllowed = true;
  const itemsOf = (depth: number, start: number, end: number): unknown[] => {
    const items = [];
    for (let first = start, next; first < end && (isAllowed &&= mayHoldList()); first = next) {
      next = depth === 0 ? repetitions.indexOf(0, first + 1) : first + 1;
      if (next < 0) next = end;
      while (next < end && repetitions[next] > depth) next++;
      const excess = definitions[first] - itemLevels[depth];
      const last = excess < 0 ? first : next;
      if (excess < -1) items.push(null);
      else items.push(depth + 1 < itemLevels.length ? itemsOf(depth + 1, first, last) : listOf(first, last));
    }
    return items;
  };
  const rows = itemsOf(0, 0, repetitions.length);
  if (!isAllowed) return undefined;
  if (rows.length !== column.footer.rows)
    throw new Error(`it has ${rows.length} lists, but the footer counts ${column.footer.rows} rows`);
  return rows;
}
