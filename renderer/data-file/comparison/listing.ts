// The three ways to list a comparison's rows.
import { useMemo, useState } from "react";
import { type Group, byPlace, groupsOf, isTensorPair } from "../../../app/protocol/comparison-totals.ts";
import type { TreeRow } from "../../ui/tree.tsx";
import type { Sort } from "../table/row-table.tsx";
import type { DifferenceRow } from "./difference-rows.ts";
import { rankedBy } from "./ranking.ts";

export const ORDERS = {
  Ranked: "The furthest apart first, or by the column that you click",
  "In order": "In the file's order",
  Groups: "By name, with totals for each group",
};

export type Order = keyof typeof ORDERS;

export interface Line extends TreeRow {
  readonly label: string;
  readonly item: DifferenceRow | Group<DifferenceRow>;
}

export const isGroup = (item: Line["item"]): item is Group<DifferenceRow> => "children" in item;

/** With up to this many rows, all groups start open. With more, only those that hold over half of the model. */
const MOST_EXPANDED_ROWS = 24;

/** An optimiser has more members than its model, and what only one file has holds no figures. */
const isOfModel = (row: DifferenceRow): boolean => isTensorPair(row) && !/optim/i.test(row.name);

function treeLines(rows: readonly DifferenceRow[], toggled: ReadonlyMap<string, boolean>): Line[] {
  const lines: Line[] = [];
  const half = rows.filter(isOfModel).length / 2;
  const add = (items: readonly Line["item"][], start: number, depth: number): void => {
    for (const item of items) {
      const label = item.name.slice(start);
      if (!isGroup(item)) {
        lines.push({ id: item.id, label, item, depth });
        continue;
      }
      const id = `group ${item.name}`;
      const isExpanded =
        toggled.get(id) ?? (rows.length <= MOST_EXPANDED_ROWS || item.rows.filter(isOfModel).length > half);
      lines.push({ id, label, item, depth, isExpanded });
      if (isExpanded) add(item.children, item.name.length + 1, depth + 1);
    }
  };
  add(groupsOf(rows), 0, 0);
  return lines;
}

/** `rows` come ranked. */
export function useLines(
  rows: readonly DifferenceRow[],
  order: Order,
  sort: Sort,
): { lines: readonly Line[]; toggle: (line: Line) => void } {
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const lines = useMemo(() => {
    if (order === "Groups") return treeLines(rows, toggled);
    return (order === "Ranked" ? rankedBy(rows, sort) : byPlace(rows)).map((item) => ({
      id: item.id,
      label: item.name,
      item,
    }));
  }, [rows, order, sort, toggled]);
  return { lines, toggle: ({ id, isExpanded }) => setToggled(new Map(toggled).set(id, !isExpanded)) };
}
