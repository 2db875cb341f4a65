// What a data tab does by opening another tab.
import { addNotebookFor, codeForNotebook } from "../documents/load-code.ts";
import { addTabs, idOf } from "../documents/open-tabs.ts";
import { request } from "../state/bridge.ts";
import { setSource } from "../state/cell-actions.ts";
import { runCell } from "../state/run-actions.ts";
import { activateTab, findDataTab, findTab, showProblem } from "../state/store.ts";
import { setComparison } from "./data-actions.ts";

/** The chosen file gets a tab of its own too, which owns its memory. */
export async function compareWithChosen(fileId: number): Promise<void> {
  const opened = await request("file/choose", { purpose: "compare", tabId: fileId });
  addTabs(opened);
  const other = opened.files.at(0);
  if (!other) return;
  const otherId = idOf(other);
  if (otherId === fileId) showProblem(`${other.name} is this file. Choose another to compare it with.`);
  else if (findDataTab(otherId)) setComparison(fileId, { otherId, swapped: false });
  else showProblem(`${other.name} is a notebook, and only data files can be compared.`);
}

export async function openInNotebook(code: string): Promise<void> {
  const notebookId = await addNotebookFor(code);
  const [{ id: cellId }] = findTab(notebookId)!.notebook.cells;
  setSource(notebookId, cellId, `const data = ${await codeForNotebook(notebookId, code)};\ndata`);
  runCell(notebookId, cellId);
  activateTab(notebookId);
}
