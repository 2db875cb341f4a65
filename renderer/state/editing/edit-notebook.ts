import { castDraft } from "immer";
import { indexOfCell } from "../cell-order.ts";
import { releaseOutputs } from "../run-actions.ts";
import { requestFocus } from "../selection-actions.ts";
import { updateTab } from "../store.ts";
import type { FocusRequest, Tab } from "../tab.ts";
import type { Change } from "./changes.ts";
import { type Editable, applyChanges, type CellSelection, undoOrRedo } from "./history.ts";

/** Where the keyboard focus goes afterwards. With "none", it stays where it is. */
export type FocusTarget = FocusRequest["target"] | "none";

/** Takes a step in the history of `tab`, which must be the notebook as it is now. */
export function editNotebook(tab: Tab, step: (state: Editable) => Editable, target: FocusTarget): void {
  const { notebookId } = tab.file;
  const { selectedCellId, anchorCellId, history } = tab;
  const before = { cells: tab.notebook.cells, selection: { selectedCellId, anchorCellId }, history };
  const after = step(before);
  if (after === before) return;
  const now = new Map(after.cells.map((cell) => [cell.id, cell]));
  updateTab(notebookId, (draft) => {
    draft.notebook.cells = castDraft(after.cells);
    draft.history = castDraft(after.history);
    draft.revision++;
    for (const cellId of tab.faults.keys()) {
      if (now.get(cellId)?.source !== before.cells[indexOfCell(tab, cellId)]?.source)
        draft.faults.delete(cellId);
    }
    if (target === "none") return;
    draft.selectedCellId = undefined;
    if (after.selection.selectedCellId !== undefined)
      requestFocus(draft, after.selection.selectedCellId, target);
    draft.anchorCellId = after.selection.anchorCellId;
  });
  for (const { id, outputs } of before.cells) {
    if (outputs.length > 0 && tab.runs.has(id) && !now.get(id)?.outputs.length)
      releaseOutputs(notebookId, id);
  }
}

/** Makes changes that one undo takes back. */
export function changeCells(
  tab: Tab,
  changes: readonly Change[],
  target: FocusTarget,
  selection?: CellSelection,
): void {
  editNotebook(tab, (state) => applyChanges(state, changes, selection), target);
}

/** Stays in edit mode, and in the same editor if only text changes. */
export function undoOrRedoInEditor(tab: Tab, direction: "undo" | "redo"): void {
  const isTextOnly = tab.history[direction].at(-1)?.changes.every(({ kind }) => kind === "edit");
  editNotebook(tab, (state) => undoOrRedo(state, direction), isTextOnly ? "none" : "editor");
}
