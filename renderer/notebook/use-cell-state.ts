// Each cell listens for itself, so that a key or a printed line wakes one cell and not the whole list.
import { useMemo, useSyncExternalStore } from "react";
import { shallow } from "zustand/shallow";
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

/** What `stateOf` reads, beside the cell itself. */
const SHARED = [
  "runs",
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

const listeners = new Map<string, () => void>();

useWindow.subscribe((state, previous) => {
  for (const tab of state.tabs) {
    const { notebookId } = tab.file;
    const before = findTab(notebookId, previous);
    if (!before || before === tab) continue;
    const wakeAll = SHARED.some((key) => before[key] !== tab[key]);
    tab.notebook.cells.forEach((cell, index) => {
      if (wakeAll || cell !== before.notebook.cells[index]) listeners.get(`${notebookId}/${cell.id}`)?.();
    });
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
    if (state && !shallow(state, last)) last = state;
    return last;
  };
  return [subscribe, read];
}

export function useCellState(notebookId: number, cellId: string): CellState {
  return useSyncExternalStore(...useMemo(() => watch(notebookId, cellId), [notebookId, cellId]));
}
