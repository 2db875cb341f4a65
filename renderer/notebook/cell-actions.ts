import { castDraft, current, type Draft } from "immer";
import { type Cell, newCell } from "../../app/notebook/notebook.ts";
import { findTab, updateTab } from "../shell/store.ts";
import { releaseOutputs, runCell } from "./run-actions.ts";
import type { FocusRequest, Tab } from "./tab.ts";

function indexOfCell(tab: Draft<Tab>, cellId: string | undefined): number {
  return current(tab).notebook.cells.findIndex(({ id }) => id === cellId);
}

function focus(tab: Draft<Tab>, cellId: string, target: FocusRequest["target"]): void {
  tab.selectedCellId = cellId;
  tab.focusRequest = { cellId, target };
  tab.reveal = undefined;
}

function insert(tab: Draft<Tab>, cell: Cell, index: number): void {
  tab.notebook.cells.splice(index, 0, castDraft(cell));
  tab.revision++;
  focus(tab, cell.id, "editor");
}

export function selectCell(notebookId: number, cellId: string): void {
  updateTab(notebookId, (tab) => {
    tab.selectedCellId = cellId;
    if (tab.focusRequest?.cellId !== cellId) tab.focusRequest = undefined;
  });
}

export function focusCell(notebookId: number, cellId: string, target: FocusRequest["target"]): void {
  updateTab(notebookId, (tab) => focus(tab, cellId, target));
}

export function focusNeighbour(
  notebookId: number,
  cellId: string,
  step: 1 | -1,
  target: FocusRequest["target"],
): void {
  updateTab(notebookId, (tab) => {
    const neighbour: Cell | undefined = tab.notebook.cells[indexOfCell(tab, cellId) + step];
    if (neighbour) focus(tab, neighbour.id, target);
  });
}

/** Puts the caret in a cell, showing the source of a Markdown one. */
export function editCell(notebookId: number, cellId: string): void {
  updateTab(notebookId, (tab) => {
    if (tab.readOnlyReason) return;
    if (!tab.editingCellIds.includes(cellId)) tab.editingCellIds.push(cellId);
    focus(tab, cellId, "editor");
  });
}

export function setSource(notebookId: number, cellId: string, source: string): void {
  updateTab(notebookId, (tab) => {
    tab.notebook.cells[indexOfCell(tab, cellId)].source = source;
    tab.faults.delete(cellId);
    tab.revision++;
  });
}

/** Adds a cell below the selected one, or below `afterCellId`. */
export function addCell(notebookId: number, type: "code" | "markdown", afterCellId?: string): void {
  const cell = newCell(type);
  updateTab(notebookId, (tab) => {
    insert(tab, cell, indexOfCell(tab, afterCellId ?? tab.selectedCellId) + 1);
    if (type === "markdown") tab.editingCellIds.push(cell.id);
  });
}

export function deleteCell(notebookId: number, cellId: string | undefined): void {
  if (cellId === undefined) return;
  updateTab(notebookId, (tab) => {
    const index = indexOfCell(tab, cellId);
    const [cell] = tab.notebook.cells.splice(index, 1);
    tab.deletedCells.push({ cell, index });
    tab.runs.delete(cellId);
    tab.revision++;
    const next = tab.notebook.cells.at(index) ?? tab.notebook.cells.at(-1);
    tab.selectedCellId = undefined;
    if (next) focus(tab, next.id, "cell");
  });
  releaseOutputs(notebookId, cellId);
}

export function restoreCell(notebookId: number): void {
  updateTab(notebookId, (tab) => {
    const deleted = tab.deletedCells.pop();
    if (deleted) insert(tab, deleted.cell, deleted.index);
  });
}

function revealResult(notebookId: number, cellId: string): void {
  updateTab(notebookId, (tab) => {
    tab.reveal = { cellId, kind: "result" };
  });
}

export function runInPlace(notebookId: number, { id, type }: Cell): void {
  runCell(notebookId, id);
  if (type === "markdown") focusCell(notebookId, id, "cell");
  else revealResult(notebookId, id);
}

export function runAndAdvance(notebookId: number, cellId: string): void {
  runCell(notebookId, cellId);
  const tab = findTab(notebookId);
  if (tab?.notebook.cells.at(-1)?.id === cellId && !tab.readOnlyReason) addCell(notebookId, "code", cellId);
  else focusNeighbour(notebookId, cellId, 1, "editor");
  revealResult(notebookId, cellId);
}
