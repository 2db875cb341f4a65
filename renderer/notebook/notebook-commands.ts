import { newCell } from "../../app/notebook/notebook.ts";
import type { NotebookCommand } from "../../app/protocol/notebook-commands.ts";
import { editorOf } from "../editor/models.ts";
import { openFind } from "../find/find-store.ts";
import { storePictures } from "../plots/store-pictures.ts";
import {
  addCell,
  chooseStar,
  clearOutputs,
  copyCells,
  deleteCells,
  insertCells,
  mergeCells,
  moveCells,
  pasteCells,
  setHeading,
  setType,
  splitCell,
} from "../state/cell-actions.ts";
import { idsOf, selectedCells, selectedRange } from "../state/cell-order.ts";
import { editNotebook } from "../state/editing/edit-notebook.ts";
import { restoreDeleted, undoOrRedo } from "../state/editing/history.ts";
import { runAll, runCells, runWritten, startKernel, stopKernel } from "../state/run-actions.ts";
import {
  currentTarget,
  editCell,
  extendSelection,
  focusCell,
  focusNeighbour,
  jumpToCell,
  neighbourId,
  toggleOutputs,
} from "../state/selection-actions.ts";
import { activeTab, attempt, findTab, updateTab } from "../state/store.ts";
import { runningCellId, type Tab } from "../state/tab.ts";
import { showKeys } from "./keys/key-list.tsx";

const PICTURE_MILLISECONDS = 2000;

/** Plots first get their pictures, unless that takes long. */
async function restartKernel(notebookId: number): Promise<void> {
  await Promise.race([
    storePictures(notebookId),
    new Promise((resolve) => setTimeout(resolve, PICTURE_MILLISECONDS)),
  ]);
  if (findTab(notebookId)) startKernel(notebookId);
}

type TabAction = (tab: Tab, notebookId: number) => void;

function reading(action: TabAction): () => void {
  return () => {
    const tab = activeTab();
    if (tab) action(tab, tab.file.notebookId);
  };
}

function writing(action: TabAction): () => void {
  return reading((tab, notebookId) => tab.readOnlyReason ?? action(tab, notebookId));
}

/** For an action that means nothing in a notebook without cells. */
function onCell(action: (cellId: string, tab: Tab, notebookId: number) => void): TabAction {
  return (tab, notebookId) => tab.selectedCellId === undefined || action(tab.selectedCellId, tab, notebookId);
}

function splitAtCaret(cellId: string, tab: Tab, notebookId: number): void {
  const editor = editorOf(notebookId, cellId);
  if (editor) splitCell(tab, cellId, editor.getModel()!.getOffsetAt(editor.getPosition()!));
}

function runSelection(then: "stay" | "advance" | "insert"): TabAction {
  return onCell((_cellId, tab, notebookId) => {
    const cells = selectedCells(tab);
    const last = cells.at(-1)!;
    const next = tab.notebook.cells.at(selectedRange(tab).end);
    runCells(notebookId, idsOf(cells));
    if (then === "advance" && next) focusCell(notebookId, next.id, currentTarget());
    else if (then !== "stay" && !tab.readOnlyReason) addCell(notebookId, "code");
    else if (last.type === "markdown" && cells.length === 1) focusCell(notebookId, last.id, "cell");
    updateTab(notebookId, (draft) => {
      draft.reveal = { cellId: last.id, kind: "result" };
    });
  });
}

export const notebookActions: Record<NotebookCommand, () => void> = {
  undoCells: writing((tab) => editNotebook(tab, (state) => undoOrRedo(state, "undo"), "cell")),
  redoCells: writing((tab) => editNotebook(tab, (state) => undoOrRedo(state, "redo"), "cell")),
  restoreCell: writing((tab) => editNotebook(tab, restoreDeleted, "cell")),
  cutCells: writing((tab) => {
    copyCells(tab);
    deleteCells(tab);
  }),
  copyCells: reading(copyCells),
  pasteBelow: writing((tab) => pasteCells(tab, "below")),
  pasteAbove: writing((tab) => pasteCells(tab, "above")),
  find: reading((tab) => openFind(tab, false)),
  replace: reading((tab) => openFind(tab, true)),
  editCell: reading(onCell((cellId, _tab, id) => editCell(id, cellId))),
  leaveEditor: reading(onCell((cellId, _tab, id) => focusCell(id, cellId, "cell"))),
  selectAbove: reading((_tab, id) => focusNeighbour(id, -1, "cell")),
  selectBelow: reading((_tab, id) => focusNeighbour(id, 1, "cell")),
  extendAbove: reading((tab, id) => extendSelection(id, neighbourId(tab, -1))),
  extendBelow: reading((tab, id) => extendSelection(id, neighbourId(tab, 1))),
  selectFirst: reading(onCell((_cellId, { notebook }, id) => focusCell(id, notebook.cells[0].id, "cell"))),
  selectLast: reading(
    onCell((_cellId, { notebook }, id) => focusCell(id, notebook.cells.at(-1)!.id, "cell")),
  ),
  selectAllCells: reading(({ notebook: { cells } }, id) =>
    extendSelection(id, cells.at(-1)?.id, cells.at(0)?.id),
  ),

  addCodeCell: writing((_tab, id) => addCell(id, "code")),
  addMarkdownCell: writing((_tab, id) => addCell(id, "markdown")),
  insertAbove: writing((tab) => insertCells(tab, [newCell("code")], "above")),
  insertBelow: writing((tab) => insertCells(tab, [newCell("code")], "below")),
  duplicateCells: writing((tab) => insertCells(tab, selectedCells(tab), "below")),
  deleteCell: writing(deleteCells),
  moveUp: writing((tab) => moveCells(tab, -1)),
  moveDown: writing((tab) => moveCells(tab, 1)),
  splitCell: writing(onCell(splitAtCaret)),
  mergeCells: writing(mergeCells),
  toCode: writing((tab) => setType(tab, "code")),
  toMarkdown: writing((tab) => setType(tab, "markdown")),
  toRaw: writing((tab) => setType(tab, "raw")),
  toHeading1: writing((tab) => setHeading(tab, 1)),
  toHeading2: writing((tab) => setHeading(tab, 2)),
  toHeading3: writing((tab) => setHeading(tab, 3)),
  toHeading4: writing((tab) => setHeading(tab, 4)),
  toHeading5: writing((tab) => setHeading(tab, 5)),
  toHeading6: writing((tab) => setHeading(tab, 6)),
  toggleOutputs: reading((tab, id) => toggleOutputs(id, idsOf(selectedCells(tab)))),
  clearOutputs: writing((tab) => clearOutputs(tab, selectedCells(tab))),
  clearAllOutputs: writing((tab) => clearOutputs(tab, tab.notebook.cells)),

  runSelected: writing(runSelection("stay")),
  runAndAdvance: reading(runSelection("advance")),
  runAndInsert: writing(runSelection("insert")),
  runAll: writing((_tab, id) => runAll(id)),
  runAbove: writing((tab, id) => runWritten(id, tab.notebook.cells.slice(0, selectedRange(tab).start))),
  runBelow: writing((tab, id) => runWritten(id, tab.notebook.cells.slice(selectedRange(tab).start))),
  showRunning: reading((tab, id) => {
    const running = tab.notebook.cells.find((cell) => cell.id === runningCellId(tab));
    if (running) jumpToCell(id, running.id);
  }),
  stop: writing((_tab, id) => stopKernel(id)),
  restart: writing((_tab, id) => attempt(restartKernel(id))),
  restartAndRunAll: writing((_tab, id) => attempt(restartKernel(id).then(() => runAll(id)))),
  askAboutStar: writing((_tab, id) => chooseStar(id, false)),
  showKeys,
};
