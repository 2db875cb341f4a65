// Keeps main's copy of the tabs up to date, from which it writes the journal and serves a page that is loaded again.
import { request } from "../state/bridge.ts";
import { isDelivering, lastHeard } from "../state/kernel-inbox.ts";
import { attempt, findTab, showProblem, useWindow } from "../state/store.ts";
import { isModified, type Tab } from "../state/tab.ts";
import { describeChange } from "./describe-change.ts";

/** What a kernel causes can wait, since main keeps those events until it is told that they have been taken in. */
const KERNEL_MILLISECONDS = 500;

/** What main has of each tab. */
const reported = new Map<number, Partial<Tab>>();
let isQueued = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Main opened the notebook, so its cells need not be sent back. */
export function noteOpened({ file, notebook }: Tab): void {
  reported.set(file.notebookId, { notebook });
}

function report(): void {
  clearTimeout(timer);
  timer = undefined;
  isQueued = false;
  for (const notebookId of reported.keys()) if (!findTab(notebookId)) reported.delete(notebookId);
  for (const tab of useWindow.getState().tabs) {
    const { notebookId, name } = tab.file;
    if (reported.get(notebookId) === tab) continue;
    const change = describeChange(reported.get(notebookId), tab, lastHeard(notebookId));
    reported.set(notebookId, tab);
    request("notebook/change", { notebookId, change }).catch(({ message }: Error) => {
      reported.delete(notebookId);
      showProblem(`The latest changes to ${name} are not in the recovery journal. ${message}`);
    });
  }
}

export function reportChanges(): void {
  useWindow.subscribe(({ tabs, tabOrder, activeId }, before) => {
    if (tabOrder !== before.tabOrder || activeId !== before.activeId)
      attempt(request("window/arrange", { tabIds: tabOrder, activeId }));
    if (tabs === before.tabs || isQueued) return;
    // Main holds the window open only when it knows of unsaved changes.
    if (isDelivering() && tabs.every((tab, index) => isModified(tab) === isModified(before.tabs[index]))) {
      timer ??= setTimeout(report, KERNEL_MILLISECONDS);
      return;
    }
    isQueued = true;
    queueMicrotask(report);
  });
}
