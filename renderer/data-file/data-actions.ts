import { castDraft, type Draft, freeze } from "immer";
import type { Contents, DataFile, DataFileEvent, Inventory } from "../../app/protocol/data-file.ts";
import { addNotebookFor, codeForNotebook } from "../documents/load-code.ts";
import { addTabs, idOf } from "../documents/open-tabs.ts";
import { forgetInspections } from "../inspector/inspections.ts";
import { request } from "../state/bridge.ts";
import { setSource } from "../state/cell-actions.ts";
import { comparisonPrefix, type DataTab, type Loaded, statePrefix } from "../state/data-tab.ts";
import { runCell } from "../state/run-actions.ts";
import { activateTab, findDataTab, findTab, showProblem, useWindow } from "../state/store.ts";

function updateDataTab(fileId: number, change: (tab: Draft<DataTab>) => void): void {
  useWindow.setState(({ dataTabs }) => {
    const tab = dataTabs.find(({ file }) => file.fileId === fileId);
    if (tab) change(tab);
  });
}

function parsed({ inventory, ...facts }: Contents): Loaded {
  return { ...facts, ...(JSON.parse(inventory) as Inventory) };
}

export function receiveDataFileEvent(
  fileId: number,
  { status, contents }: DataFileEvent,
  movedTo?: DataFile,
): void {
  // Frozen at the top, which keeps Immer from walking every member.
  const loaded = contents && freeze(parsed(contents));
  updateDataTab(fileId, (tab) => {
    tab.status = status;
    if (movedTo) tab.file = movedTo;
    if (loaded) tab.loaded = castDraft(loaded);
  });
}

export function setComparison(fileId: number, comparison: DataTab["comparison"]): void {
  updateDataTab(fileId, (tab) => {
    tab.comparison = comparison;
  });
  if (!comparison) forgetInspections(comparisonPrefix(fileId));
}

/** Ends the comparisons that a file takes part in, and drops what was kept of how it was looked at. */
export function forgetDataFile(fileId: number): void {
  for (const { file, comparison } of useWindow.getState().dataTabs) {
    if (comparison?.otherId === fileId) setComparison(file.fileId, undefined);
  }
  forgetInspections(statePrefix(fileId));
}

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
