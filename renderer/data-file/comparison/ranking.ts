// The columns that a comparison's table can be ranked by.
import { isFromZero } from "../../../app/protocol/comparison-totals.ts";
import { typeOf } from "../../../app/protocol/judge-pair.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { naturalOrder } from "../../../app/text/natural-order.ts";
import type { Sort } from "../table/row-table.tsx";
import type { DifferenceRow } from "./difference-rows.ts";

export const RELATIVE = "|A−B|/|A|";

/** As the rows come. */
export const FURTHEST_FIRST: Sort = { title: RELATIVE, direction: "descending" };

interface Ranking {
  /** Its name in the inserted code. */
  readonly field: string;
  readonly keyOf: (row: DifferenceRow) => number | string | null | undefined;
}

const figure = (field: string, key: "relative" | "cosine" | "largest" | "outsideCount"): Ranking => ({
  field,
  keyOf: ({ a, finding }) => {
    const found = a?.view && finding?.value;
    return found?.count && !(key === "relative" && isFromZero(found)) ? found[key] : undefined;
  },
});

/** By the title of a column. */
export const RANKINGS: Record<string, Ranking> = {
  Name: { field: "name", keyOf: ({ name }) => name },
  Shape: { field: "elements", keyOf: ({ b, a = b }) => a?.view && elementCount(a.view.shape) },
  Type: { field: "dtype", keyOf: ({ b, a = b }) => a?.view && typeOf(a) },
  [RELATIVE]: figure("relative", "relative"),
  Cosine: figure("cosine", "cosine"),
  "Max |A−B|": figure("largest", "largest"),
  "Worst at": figure("largest", "largest"),
  Differing: figure("outside", "outsideCount"),
  Outside: figure("outside", "outsideCount"),
};

const isFurthestFirst = ({ title, direction }: Sort): boolean =>
  title === FURTHEST_FIRST.title && direction === FURTHEST_FIRST.direction;

/** Rows with nothing in that column stay as they came, after the rest. */
export function rankedBy(rows: readonly DifferenceRow[], sort: Sort): readonly DifferenceRow[] {
  if (isFurthestFirst(sort)) return rows;
  const sign = sort.direction === "ascending" ? 1 : -1;
  return rows
    .map((row) => ({ row, key: RANKINGS[sort.title].keyOf(row) }))
    .sort(({ key: x }, { key: y }) => {
      if (x == null || y == null) return Number(x == null) - Number(y == null);
      return sign * (typeof x === "string" ? naturalOrder(x, y as string) : x - (y as number) || 0);
    })
    .map(({ row }) => row);
}
