// Gives a tab to each notebook and data file that main has opened.
import type { DataFile } from "../../app/protocol/data-file.ts";
import type { Opened } from "../../app/protocol/ipc.ts";
import { request } from "../state/bridge.ts";
import { keepTab } from "./preview.ts";
import { activateTab, attempt, findDataTab, showProblem, tabIds, useWindow } from "../state/store.ts";
import { addNotebookTab } from "./document-actions.ts";

function addDataTab(file: DataFile): void {
  if (findDataTab(file.fileId)) return;
  useWindow.setState(({ dataTabs }) => {
    dataTabs.push({ file, status: { phase: "loading" } });
  });
}

export function idOf(file: Opened["files"][number]): number {
  return "fileId" in file ? file.fileId : file.notebookId;
}

/** Adds a tab for each file that has none. A preview that is asked for again is kept. */
export function addTabs({ files, failures, folder }: Opened): void {
  if (folder) useWindow.setState({ folder });
  failures.forEach(showProblem);
  for (const file of files) {
    if ("fileId" in file) addDataTab(file);
    else addNotebookTab(file);
    keepTab(idOf(file));
    if (!tabIds().includes(idOf(file))) useWindow.setState({ tabOrder: [...tabIds(), idOf(file)] });
  }
}

export function showOpened(opened: Opened): void {
  addTabs(opened);
  if (opened.files.length > 0) activateTab(idOf(opened.files[0]));
}

export function openRecent(path: string): void {
  attempt(request("settings/open-recent", { path }).then(showOpened));
}
