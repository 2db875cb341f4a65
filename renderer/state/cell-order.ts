import type { Cell } from "../../app/notebook/notebook.ts";
import type { Tab } from "./tab.ts";

interface CellOrder {
  readonly ids: readonly string[];
  readonly indexes: ReadonlyMap<string, number>;
}

const orders = new WeakMap<readonly Cell[], CellOrder>();
let latest: CellOrder = { ids: [], indexes: new Map() };

/**
 * Returns the same object until cells are added, removed or moved. Do not pass an Immer draft, which may still change.
 */
export function cellOrder(cells: readonly Cell[]): CellOrder {
  const known = orders.get(cells);
  if (known) return known;
  if (latest.ids.length !== cells.length || cells.some(({ id }, index) => id !== latest.ids[index])) {
    const ids = cells.map(({ id }) => id);
    latest = { ids, indexes: new Map(ids.map((id, index) => [id, index])) };
  }
  orders.set(cells, latest);
  return latest;
}

/** -1 for a cell that is not there. */
export function indexOfCell({ notebook }: Tab, cellId: string | undefined): number {
  return cellId === undefined ? -1 : (cellOrder(notebook.cells).indexes.get(cellId) ?? -1);
}

/** The selected cells, from `start` to just before `end`. */
export function selectedRange(tab: Tab): { start: number; end: number } {
  const active = indexOfCell(tab, tab.selectedCellId);
  if (active < 0) return { start: 0, end: 0 };
  const anchor = indexOfCell(tab, tab.anchorCellId);
  if (anchor < 0) return { start: active, end: active + 1 };
  return { start: Math.min(active, anchor), end: Math.max(active, anchor) + 1 };
}

export function selectedCells(tab: Tab): readonly Cell[] {
  const { start, end } = selectedRange(tab);
  return tab.notebook.cells.slice(start, end);
}

export function idsOf(cells: readonly Cell[]): string[] {
  return cells.map(({ id }) => id);
}
