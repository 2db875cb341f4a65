import type { Draft } from "immer";
import { indexOfCell } from "./cell-order.ts";
import { findTab, updateTab } from "./store.ts";
import type { FocusRequest, Tab } from "./tab.ts";

export function requestFocus(tab: Draft<Tab>, cellId: string, target: FocusRequest["target"]): void {
  tab.selectedCellId = cellId;
  tab.anchorCellId = undefined;
  tab.focusRequest = { cellId, target };
  tab.reveal = undefined;
}

/** The target that keeps the notebook in its mode: edit, or command. */
export function currentTarget(): FocusRequest["target"] {
  return document.activeElement?.closest(".cell .editor") ? "editor" : "cell";
}

/** Selects one cell, and leaves the focus where it is. */
export function selectCell(notebookId: number, cellId: string): void {
  updateTab(notebookId, (tab) => {
    tab.selectedCellId = cellId;
    tab.anchorCellId = undefined;
    if (tab.focusRequest?.cellId !== cellId) tab.focusRequest = undefined;
  });
}

export function focusCell(notebookId: number, cellId: string, target: FocusRequest["target"]): void {
  updateTab(notebookId, (tab) => requestFocus(tab, cellId, target));
}

/** Scrolls a cell to the top of the notebook, or else the heading with this number among its own. */
export function jumpToCell(notebookId: number, cellId: string, heading = 0): void {
  updateTab(notebookId, (tab) => {
    requestFocus(tab, cellId, "cell");
    tab.focusRequest!.heading = heading;
  });
}

export function neighbourId(tab: Tab, step: 1 | -1): string | undefined {
  return tab.notebook.cells[indexOfCell(tab, tab.selectedCellId) + step]?.id;
}

export function focusNeighbour(notebookId: number, step: 1 | -1, target: FocusRequest["target"]): void {
  const cellId = neighbourId(findTab(notebookId)!, step);
  if (cellId !== undefined) focusCell(notebookId, cellId, target);
}

/** Selects the cells from the anchor, which is at first the selected cell, to this one. */
export function extendSelection(notebookId: number, cellId: string | undefined, anchorCellId?: string): void {
  if (cellId === undefined) return;
  updateTab(notebookId, (tab) => {
    const anchor = anchorCellId ?? tab.anchorCellId ?? tab.selectedCellId;
    requestFocus(tab, cellId, "cell");
    tab.anchorCellId = anchor;
  });
}

/** Makes Markdown cells show their source, until they are run. */
export function showSources(notebookId: number, cellIds: readonly string[]): void {
  updateTab(notebookId, (tab) => {
    tab.editingCellIds = [...new Set([...tab.editingCellIds, ...cellIds])];
  });
}

/** Puts the caret in a cell, showing the source of a Markdown one. */
export function editCell(notebookId: number, cellId: string): void {
  if (!findTab(notebookId)?.readOnlyReason) showSources(notebookId, [cellId]);
  focusCell(notebookId, cellId, "editor");
}

/** Hides the cells' outputs, or shows them if all are hidden. */
export function toggleOutputs(notebookId: number, cellIds: readonly string[]): void {
  updateTab(notebookId, ({ hiddenOutputs }) => {
    const show = cellIds.every((id) => hiddenOutputs.has(id));
    for (const id of cellIds) hiddenOutputs[show ? "delete" : "add"](id);
  });
}
