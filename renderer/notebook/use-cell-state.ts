// Each cell listens for itself, so that a key or a printed line wakes one cell and not the whole list.
import { useMemo, useSyncExternalStore } from "react";
import type { Cell } from "../../app/notebook/notebook.ts";
import { indexOfCell, selectedRange } from "../state/cell-order.ts";
import { findTab, useWindow } from "../state/store.ts";
import type { CellRun, Fault, FocusRequest, Tab } from "../state/tab.ts";

export interface CellState {
  readonly cell: Cell;
  readonly run: CellRun | undefined;
  readonly fault: Fault | undefined;
  /** Among the selected cells, the one with the keyboard focus. */
  readonly active: boolean;
  /** It is one of several selected cells. */
  readonly inRange: boolean;
  readonly editing: boolean;
  readonly outputsHidden: boolean;
  readonly focusRequest: FocusRequest | undefined;
}

/** What `stateOf` reads, beside the cell itself and its run. */
const SHARED = [
  "faults",
  "selectedCellId",
  "anchorCellId",
  "editingCellIds",
  "hiddenOutputs",
  "focusRequest",
] as const;

function stateOf(tab: Tab | undefined, cellId: string): CellState | undefined {
  const index = tab ? indexOfCell(tab, cellId) : -1;
  if (!tab || index < 0) return undefined;
  const { start, end } = selectedRange(tab);
  return {
    cell: tab.notebook.cells[index],
    run: tab.runs.get(cellId),
    fault: tab.faults.get(cellId),
    active: tab.selectedCellId === cellId,
    inRange: end - start > 1 && index >= start && index < end,
    editing: tab.editingCellIds.includes(cellId),
    outputsHidden: tab.hiddenOutputs.has(cellId),
    focusRequest: tab.focusRequest?.cellId === cellId ? tab.focusRequest : undefined,
  };
}

/** Zustand's `shallow` makes two maps for each comparison, which adds up over a thousand cells. */
function isSameState(a: CellState | undefined, b: CellState | undefined): boolean {
  return a && b ? (Object.keys(a) as (keyof CellState)[]).every((key) => a[key] === b[key]) : a === b;
}

const listeners = new Map<string, () => void>();

/** React draws all that one task wakes without a pause, so a change to more cells than this is spread over several. */
const CELLS_AT_ONCE = 25;
const waiting = new Set<string>();

function wake(keys: readonly string[]): void {
  for (const key of keys) {
    waiting.delete(key);
    listeners.get(key)?.();
  }
}

function wakeWaiting(): void {
  wake([...waiting].slice(0, CELLS_AT_ONCE));
  if (waiting.size > 0) setTimeout(wakeWaiting);
}

function changedCells(before: Tab, tab: Tab): Cell[] {
  const mayAllDiffer = SHARED.some((key) => before[key] !== tab[key]);
  return tab.notebook.cells.filter((cell, index) => {
    const { id } = cell;
    const mayDiffer =
      mayAllDiffer || cell !== before.notebook.cells[index] || tab.runs.get(id) !== before.runs.get(id);
    return mayDiffer && !isSameState(stateOf(before, id), stateOf(tab, id));
  });
}

useWindow.subscribe((state, previous) => {
  for (const tab of state.tabs) {
    const { notebookId } = tab.file;
    const before = findTab(notebookId, previous);
    if (!before || before === tab) continue;
    const keys = changedCells(before, tab).map(({ id }) => `${notebookId}/${id}`);
    const later = keys.splice(CELLS_AT_ONCE);
    if (later.length > 0 && waiting.size === 0) setTimeout(wakeWaiting);
    for (const key of later) waiting.add(key);
    wake(keys);
  }
});

function watch(notebookId: number, cellId: string): [(listener: () => void) => () => void, () => CellState] {
  const key = `${notebookId}/${cellId}`;
  let last: CellState;
  const subscribe = (listener: () => void): (() => void) => {
    listeners.set(key, listener);
    return () => listeners.delete(key);
  };
  const read = (): CellState => {
    const state = stateOf(findTab(notebookId), cellId);
    if (state && !isSameState(state, last)) last = state;
    return last;
  };
  return [subscribe, read];
}

export function useCellState(notebookId: number, cellId: string): CellState {
  return useSyncExternalStore(...useMemo(() => watch(notebookId, cellId), [notebookId, cellId]));
}
