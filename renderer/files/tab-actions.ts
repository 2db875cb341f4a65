// What tabs of either kind share: moving and closing.
import { forgetDataFile } from "../data-file/data-actions.ts";
import { settleChanges } from "../documents/document-actions.ts";
import { forgetInspections, notebookPrefix } from "../inspector/inspections.ts";
import { request } from "../state/bridge.ts";
import { findDataTab, tabIds, useWindow } from "../state/store.ts";

export function moveTab(tabId: number, index: number): void {
  if (!tabIds().includes(tabId)) return;
  const others = tabIds().filter((id) => id !== tabId);
  useWindow.setState({ tabOrder: others.toSpliced(Math.max(0, index), 0, tabId) });
}

export async function closeTab(tabId: number): Promise<void> {
  if (!(await settleChanges(tabId))) return;
  if (findDataTab(tabId)) forgetDataFile(tabId);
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
