// What can be done to the selected cells. A `tab` is the notebook as it is now.
import { type Cell, newCell, newCellId, starIsMatmul, withStarChoice } from "../../app/notebook/notebook.ts";
import { request } from "./bridge.ts";
import { idsOf, indexOfCell, selectedCells, selectedRange } from "./cell-order.ts";
import { type Change, changeType, makeHeading, merge, NO_RESULTS, splitAt } from "./editing/changes.ts";
import { changeCells, type FocusTarget } from "./editing/edit-notebook.ts";
import { currentTarget, showSources } from "./selection-actions.ts";
import { attempt, findTab, updateTab } from "./store.ts";
import type { Tab } from "./tab.ts";

/** What was last cut or copied, in any notebook. */
let clipboard: readonly Cell[] = [];

export function setSource(notebookId: number, cellId: string, source: string): void {
  const tab = findTab(notebookId);
  const index = tab ? indexOfCell(tab, cellId) : -1;
  if (index < 0) return;
  updateTab(notebookId, (draft) => {
    draft.notebook.cells[index].source = source;
    draft.faults.delete(cellId);
    draft.revision++;
  });
}

/** A copy's results are as fresh as the original's, if that has not run again since it was copied. */
function shareRuns(tab: Tab, originals: readonly Cell[], copies: readonly Cell[]): void {
  const known = [...tab.notebook.cells, ...tab.history.deleted.map(({ cell }) => cell)];
  const outputsById = new Map(known.map(({ id, outputs }) => [id, outputs]));
  updateTab(tab.file.notebookId, ({ runs }) =>
    originals.forEach(({ id, outputs }, place) => {
      const run = tab.runs.get(id);
      if (run?.milliseconds !== undefined && run.state !== "queued" && outputsById.get(id) === outputs)
        runs.set(copies[place].id, { ...run, runId: undefined });
    }),
  );
}

/** Inserts copies under new ids, and selects them. */
export function insertCells(
  tab: Tab,
  originals: readonly Cell[],
  side: "above" | "below",
  target: FocusTarget = "cell",
): void {
  if (originals.length === 0) return;
  const cells = originals.map((cell) => ({ ...cell, id: newCellId() }));
  const index = selectedRange(tab)[side === "above" ? "start" : "end"];
  const selection = { selectedCellId: cells.at(-1)!.id, anchorCellId: cells[0].id };
  if (target === "editor") showSources(tab.file.notebookId, idsOf(cells));
  shareRuns(tab, originals, cells);
  changeCells(tab, [{ kind: "insert", index, cells }], target, selection);
}

/** Adds a cell to type in below the selection, or below `afterCellId`. */
export function addCell(notebookId: number, type: "code" | "markdown", afterCellId?: string): void {
  const tab = findTab(notebookId);
  if (!tab) return;
  const place = afterCellId === undefined ? {} : { selectedCellId: afterCellId, anchorCellId: undefined };
  insertCells({ ...tab, ...place }, [newCell(type)], "below", "editor");
}

/** A notebook keeps one cell, as in Jupyter, so that there is always something to focus. */
export function deleteCells(tab: Tab): void {
  const { start, end } = selectedRange(tab);
  const { cells } = tab.notebook;
  if (start === end) return;
  const changes: Change[] = [{ kind: "remove", index: start, count: end - start }];
  const next = cells[end] ?? cells[start - 1] ?? newCell("code");
  if (end - start === cells.length) changes.push({ kind: "insert", index: 0, cells: [next] });
  changeCells(tab, changes, "cell", { selectedCellId: next.id });
}

/** Other programs get the cells' text. */
export function copyCells(tab: Tab): void {
  clipboard = selectedCells(tab);
  attempt(request("clipboard/write", { text: clipboard.map(({ source }) => source).join("\n\n") }));
}

export function pasteCells(tab: Tab, side: "above" | "below"): void {
  insertCells(tab, clipboard, side);
}

/** Moves the selection past `distance` other cells: down, or up if it is negative. */
export function moveCells(tab: Tab, distance: number): void {
  const { start, end } = selectedRange(tab);
  if (distance === 0 || start + distance < 0 || end + distance > tab.notebook.cells.length) return;
  changeCells(
    tab,
    [{ kind: "move", from: start, count: end - start, index: start + distance }],
    currentTarget(),
  );
}

/** The caret goes to the start of the second half. */
export function splitCell(tab: Tab, cellId: string, caret: number): void {
  const index = indexOfCell(tab, cellId);
  const secondId = newCellId();
  showSources(tab.file.notebookId, [secondId]);
  changeCells(tab, splitAt(tab.notebook.cells[index], index, caret, secondId), "editor", {
    selectedCellId: secondId,
  });
}

/** One selected cell merges with the one below. */
export function mergeCells(tab: Tab): void {
  const { start, end } = selectedRange(tab);
  const cells = tab.notebook.cells.slice(start, Math.max(end, start + 2));
  if (cells.length > 1) changeCells(tab, merge(cells, start), "cell", { selectedCellId: cells[0].id });
}

function changeSelected(tab: Tab, change: (cell: Cell, index: number) => Change[]): void {
  const { start } = selectedRange(tab);
  const cells = selectedCells(tab);
  // Code that has just become Markdown is seldom ready to be rendered.
  showSources(tab.file.notebookId, idsOf(cells.filter(({ type }) => type !== "markdown")));
  changeCells(
    tab,
    cells.flatMap((cell, place) => change(cell, start + place)),
    currentTarget(),
  );
}

export function setType(tab: Tab, type: "code" | "markdown" | "raw"): void {
  changeSelected(tab, (cell, index) => changeType(cell, index, type));
}

export function setHeading(tab: Tab, level: number): void {
  changeSelected(tab, (cell, index) => makeHeading(cell, index, level));
}

export function clearOutputs(tab: Tab, cells: readonly Cell[]): void {
  const changes = cells
    .filter(({ outputs, executionCount }) => outputs.length > 0 || executionCount !== null)
    .map(({ id }): Change => ({ kind: "results", index: indexOfCell(tab, id), results: NO_RESULTS }));
  changeCells(tab, changes, currentTarget());
}

/** Says whether an ambiguous `*` is the matrix product in this notebook, or an error. It is saved with the notebook. */
export function chooseStar(notebookId: number, isMatmul: boolean): void {
  const metadata = findTab(notebookId)?.notebook.metadata;
  if (!metadata || starIsMatmul(metadata) === isMatmul) return;
  updateTab(notebookId, (draft) => {
    draft.notebook.metadata = withStarChoice(metadata, isMatmul);
    draft.revision++;
  });
}
