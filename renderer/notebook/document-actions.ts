import { castDraft } from "immer";
import type { Notebook } from "../../app/notebook/notebook.ts";
import { serializeNotebook } from "../../app/notebook/serialize.ts";
import type { OpenNotebook } from "../../app/protocol/ipc.ts";
import { storePictures } from "../plots/store-pictures.ts";
import { request } from "../shell/bridge.ts";
import { activateTab, attempt, findTab, showProblem, updateTab, useWindow } from "../shell/store.ts";
import { releaseOutputs, startKernel } from "./run-actions.ts";
import { createTab, isModified, type Tab } from "./tab.ts";

/** Shows the file's new text, and keeps the kernel with its variables. */
function reload(tab: Tab, notebook: Notebook): void {
  const { notebookId, name } = tab.file;
  if (isModified(tab)) {
    showProblem(
      `Another program has changed ${name}. Your unsaved changes are kept; close it without saving to open the new text.`,
    );
    return;
  }
  const fresh = createTab(tab.file, notebook);
  const keepsKernel = !tab.readOnlyReason && !fresh.readOnlyReason;
  if (keepsKernel) for (const cellId of tab.runs.keys()) releaseOutputs(notebookId, cellId);
  updateTab(notebookId, (draft) =>
    Object.assign(draft, fresh, { loadCount: tab.loadCount + 1 }, keepsKernel && { kernel: tab.kernel }),
  );
  if (tab.readOnlyReason && !fresh.readOnlyReason) startKernel(notebookId);
}

/** A notebook that has a tab already keeps it. */
export function addNotebookTab({ notebook, changedOnDisk, ...file }: OpenNotebook): void {
  const open = findTab(file.notebookId);
  if (open && changedOnDisk) reload(open, notebook);
  if (open) return;
  const tab = createTab(file, notebook);
  useWindow.setState(({ tabs }) => {
    tabs.push(castDraft(tab));
  });
  if (!tab.readOnlyReason) startKernel(file.notebookId);
}

/** Saves go one at a time: a second would take the first one's write for another program's. */
let lastSave: Promise<unknown> = Promise.resolve();

async function saveNow(notebookId: number, chooseName: boolean): Promise<boolean> {
  await storePictures(notebookId);
  const tab = findTab(notebookId);
  if (!tab) return false;
  const file = await request("notebook/save", {
    notebookId,
    text: serializeNotebook(tab.notebook),
    chooseName,
  });
  if (file) updateTab(notebookId, (draft) => Object.assign(draft, { file, savedRevision: tab.revision }));
  return file !== null;
}

/** False when the user cancels. */
export function saveTab(notebookId: number, chooseName: boolean): Promise<boolean> {
  const save = lastSave.then(() => saveNow(notebookId, chooseName));
  lastSave = save.catch(() => undefined);
  return save;
}

/** True when the tab may close. A save that fails rejects, so the tab stays. */
export async function settleChanges(notebookId: number): Promise<boolean> {
  await lastSave;
  const tab = findTab(notebookId);
  if (!tab || !isModified(tab)) return true;
  activateTab(notebookId);
  const answer = await request("notebook/ask-to-save", { notebookId });
  return answer === "save" ? saveTab(notebookId, false) : answer === "discard";
}

export async function closeWindow(): Promise<void> {
  for (const { file } of useWindow.getState().tabs) {
    if (!(await settleChanges(file.notebookId))) return;
  }
  await request("window/close", {});
}

/** Main holds the window open only when it knows of unsaved changes. */
export function reportModifiedTabs(): void {
  useWindow.subscribe((state, previous) => {
    for (const tab of state.tabs) {
      const { notebookId } = tab.file;
      const before = findTab(notebookId, previous);
      const modified = isModified(tab);
      if (!before || isModified(before) !== modified)
        attempt(request("notebook/set-modified", { notebookId, modified }));
    }
  });
}
