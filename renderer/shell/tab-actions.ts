// What tabs of either kind share: opening, moving and closing.
import type { Opened } from "../../app/protocol/ipc.ts";
import { addDataTab, forgetDataFile } from "../data-file/data-actions.ts";
import { addNotebookTab, settleChanges } from "../documents/document-actions.ts";
import { forgetInspections, notebookPrefix } from "../inspector/inspections.ts";
import { request } from "./bridge.ts";
import { activateTab, findDataTab, showProblem, tabIds, useWindow } from "./store.ts";

export function idOf(file: Opened["files"][number]): number {
  return "fileId" in file ? file.fileId : file.notebookId;
}

/** Adds a tab for each file that has none. */
export function addTabs({ files, failures, folder }: Opened): void {
  if (folder) useWindow.setState({ folder });
  failures.forEach(showProblem);
  for (const file of files) {
    if ("fileId" in file) addDataTab(file);
    else addNotebookTab(file);
    if (!tabIds().includes(idOf(file))) useWindow.setState({ tabOrder: [...tabIds(), idOf(file)] });
  }
}

export function showOpened(opened: Opened): void {
  addTabs(opened);
  if (opened.files.length > 0) activateTab(idOf(opened.files[0]));
}

export function moveTab(tabId: number, index: number): void {
  if (!tabIds().includes(tabId)) return;
  const others = tabIds().filter((id) => id !== tabId);
  useWindow.setState({ tabOrder: others.toSpliced(Math.max(0, index), 0, tabId) });
}

export async function closeTab(tabId: number): Promise<void> {
  if (findDataTab(tabId)) forgetDataFile(tabId);
  else if (!(await settleChanges(tabId))) return;
  const ids = tabIds();
  if (!ids.includes(tabId)) return;
  const others = ids.filter((id) => id !== tabId);
  useWindow.setState(({ tabs, dataTabs, activeId }) => ({
    tabs: tabs.filter(({ file }) => file.notebookId !== tabId),
    dataTabs: dataTabs.filter(({ file }) => file.fileId !== tabId),
    tabOrder: others,
    activeId: activeId === tabId ? (others.at(ids.indexOf(tabId)) ?? others.at(-1)) : activeId,
  }));
  forgetInspections(notebookPrefix(tabId));
  await request("tab/close", { tabId });
}
