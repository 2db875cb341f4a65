import { castDraft } from "immer";
import { serializeNotebook } from "../../app/notebook/serialize.ts";
import type { Recovered, Resumed } from "../../app/protocol/documents.ts";
import type { OpenNotebook } from "../../app/protocol/ipc.ts";
import { storePictures } from "../plots/store-pictures.ts";
import { request } from "../state/bridge.ts";
import { receiveKernelEvent } from "../state/kernel-inbox.ts";
import { skipRunIds, startKernel } from "../state/run-actions.ts";
import { activateTab, findDataTab, findTab, tabIds, updateTab, useWindow } from "../state/store.ts";
import { createTab, isModified, type Tab } from "../state/tab.ts";
import { loadFromDisk } from "./follow-disk.ts";
import { movePaths } from "./load-code.ts";
import { noteOpened } from "./report-changes.ts";
import { editsSettled, hasUnsavedEdits, saveDataTab } from "./save-data-file.ts";

function recover(tab: Tab, { modified, runningCellId: cellId }: Recovered): Tab {
  const wasRunning = tab.notebook.cells.filter(({ id }) => id === cellId);
  const runs = new Map(wasRunning.map(({ id }) => [id, { state: "stopped", interrupted: true } as const]));
  return { ...tab, runs, revision: Number(modified) };
}

function resume(tab: Tab, { state }: Resumed): Tab {
  const resumed = { ...tab, ...(state as Partial<Tab>) };
  const cellId = resumed.selectedCellId;
  return { ...resumed, focusRequest: cellId === undefined ? undefined : { cellId, target: "editor" } };
}

/** A notebook that has a tab already keeps it. */
export function addNotebookTab({ notebook, resumed, recovered, ...file }: OpenNotebook): void {
  const { notebookId } = file;
  if (findTab(notebookId)) return;
  const fresh = createTab(file, notebook);
  const tab = resumed ? resume(fresh, resumed) : recovered ? recover(fresh, recovered) : fresh;
  noteOpened(tab);
  useWindow.setState(({ tabs }) => {
    tabs.push(castDraft(tab));
  });
  if (resumed) {
    skipRunIds(resumed.lastRunId);
    for (const event of resumed.missed) receiveKernelEvent(notebookId, event);
  } else if (!tab.readOnlyReason) startKernel(notebookId);
  void loadFromDisk(notebookId, false);
}

/** Saves go one at a time, or a second would mistake the first one's write for a change by another program. */
let lastSave: Promise<unknown> = Promise.resolve();

async function saveNow(notebookId: number, chooseName: boolean): Promise<boolean> {
  await storePictures(notebookId);
  const tab = findTab(notebookId);
  if (!tab) return false;
  const saved = await request("notebook/save", {
    notebookId,
    text: serializeNotebook(tab.notebook),
    chooseName,
  });
  if (!saved) return false;
  const { movedPaths, ...file } = saved;
  updateTab(notebookId, (draft) => Object.assign(draft, { file, savedRevision: tab.revision }));
  return movePaths(notebookId, movedPaths) ? saveNow(notebookId, false) : true;
}

/** False when the user cancels. */
export function saveTab(notebookId: number, chooseName: boolean): Promise<boolean> {
  const save = lastSave.then(() => saveNow(notebookId, chooseName));
  lastSave = save.catch(() => undefined);
  return save;
}

function isUnsaved(tabId: number): boolean {
  const [tab, dataTab] = [findTab(tabId), findDataTab(tabId)];
  return tab ? isModified(tab) : !!dataTab && hasUnsavedEdits(dataTab);
}

/** Asks once about all of these tabs that have changes. True when they may close. A save that fails rejects. */
export async function settleChanges(...ids: number[]): Promise<boolean> {
  await Promise.all([lastSave, editsSettled()]);
  const unsaved = ids.filter(isUnsaved);
  if (unsaved.length === 0) return true;
  if (!unsaved.includes(useWindow.getState().activeId!)) activateTab(unsaved[0]);
  const answer = await request("tab/ask-to-save", { tabIds: unsaved });
  if (answer !== "save") return answer === "discard";
  for (const tabId of unsaved) {
    activateTab(tabId);
    if (!(await (findTab(tabId) ? saveTab(tabId, false) : saveDataTab(tabId)))) return false;
  }
  return true;
}

export async function closeWindow(): Promise<void> {
  if (await settleChanges(...tabIds())) await request("window/close", {});
}
