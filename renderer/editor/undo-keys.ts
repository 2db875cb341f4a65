// In an editor, undo reverses typing. When it reaches a notebook's change, such as a split, the notebook undoes that.
import { type editor, type IKeyboardEvent, KeyCode, KeyMod } from "monaco-editor/editor.js";
import { indexOfCell } from "../state/cell-order.ts";
import { undoOrRedoInEditor } from "../state/editing/edit-notebook.ts";
import { isUntouchedSince } from "../state/editing/history.ts";
import { findTab, useWindow } from "../state/store.ts";
import { editorOf } from "./models.ts";
import { replacementAhead } from "./replace-text.ts";
import type { CellAddress } from "./service/language-service.ts";

type Direction = "undo" | "redo";

function directionOf(event: IKeyboardEvent): Direction | undefined {
  if (event.equals(KeyMod.CtrlCmd | KeyCode.KeyZ)) return "undo";
  const isRedo =
    event.equals(KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.KeyZ) || event.equals(KeyMod.CtrlCmd | KeyCode.KeyY);
  return isRedo ? "redo" : undefined;
}

/** False where the key is the editor's own. */
function undoOrRedoInNotebook(
  model: editor.ITextModel,
  { notebookId, cellId }: CellAddress,
  asked: Direction,
): boolean {
  const tab = findTab(notebookId);
  const isReplacement = replacementAhead(model, asked) !== undefined;
  const isTyping = !isReplacement && (asked === "undo" ? model.canUndo() : model.canRedo());
  if (!tab || isTyping) return false;
  const cell = tab.notebook.cells[indexOfCell(tab, cellId)];
  // If the user typed after a change and then undid it in command mode, the editor holds that undo as an edit. Undoing
  // that edit is the notebook's redo.
  const directions = isReplacement ? ([asked, asked === "undo" ? "redo" : "undo"] as const) : [asked];
  const direction = directions.find((each) => isUntouchedSince(tab.history, each, cell));
  if (direction) undoOrRedoInEditor(tab, direction);
  return direction !== undefined;
}

// Monaco undoes a stretch of typing as one step, however long the pauses in it. A run or a save ends the stretch.
useWindow.subscribe((state, previous) => {
  for (const { file, kernel, savedRevision, selectedCellId } of state.tabs) {
    const before = findTab(file.notebookId, previous);
    if (!before || selectedCellId === undefined) continue;
    const { pendingRuns } = before.kernel;
    const hasNewRun =
      kernel.pendingRuns !== pendingRuns &&
      Object.keys(kernel.pendingRuns).some((id) => !(id in pendingRuns));
    if (hasNewRun || savedRevision !== before.savedRevision)
      editorOf(file.notebookId, selectedCellId)?.pushUndoStop();
  }
});

/** Lasts as long as the editor. */
export function bindUndoKeys(instance: editor.ICodeEditor, address: () => CellAddress): void {
  instance.onDidBlurEditorText(() => instance.pushUndoStop());
  instance.onKeyDown((event) => {
    const direction = directionOf(event);
    if (!direction || !undoOrRedoInNotebook(instance.getModel()!, address(), direction)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
