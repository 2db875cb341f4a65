// Keeps main's copy of the tabs up to date, from which it writes the journal and serves a page that is loaded again.
import type { Cell } from "../../app/notebook/notebook.ts";
import type { NotebookChange } from "../../app/protocol/documents.ts";
import { request } from "../state/bridge.ts";
import { isDelivering, lastHeard } from "../state/kernel-inbox.ts";
import { attempt, findTab, showProblem, useWindow } from "../state/store.ts";
import { isModified, type Tab } from "../state/tab.ts";

/** Fields that main is not sent: a reloaded page rebuilds or drops them. The undo history could be very large. */
const NOT_KEPT = new Set(["file", "notebook", "readOnlyReason", "history", "focusRequest", "reveal"]);

/** Immer keeps what has not changed the same object, so no value is looked into. */
function changedFields(before: object | undefined, after: object): [string, unknown][] {
  const [old, next] = [before ?? {}, after] as Record<string, unknown>[];
  return Object.keys({ ...old, ...next })
    .filter((key) => old[key] !== next[key])
    .map((key) => [key, next[key]]);
}

function cellChange(before: Cell | undefined, after: Cell): NotebookChange["cells"][number] {
  const change = { ...Object.fromEntries(changedFields(before, after)), id: after.id };
  if (!before || before.outputs === after.outputs) return change;
  const places = new Map(before.outputs.map((output, place) => [output, place]));
  return { ...change, outputs: after.outputs.map((output) => places.get(output) ?? { ...output }) };
}

/** With no `before`, the change holds everything. */
function describeChange(before: Partial<Tab> | undefined, tab: Tab, heard: number): NotebookChange {
  const { cells, metadata, rest } = tab.notebook;
  const old = before?.notebook;
  const isSameOrder =
    old?.cells.length === cells.length && cells.every(({ id }, at) => id === old.cells[at].id);
  const byId = new Map(isSameOrder ? [] : old?.cells.map((cell) => [cell.id, cell]));
  return {
    modified: isModified(tab),
    heard,
    order: isSameOrder ? undefined : cells.map(({ id }) => id),
    metadata: metadata === old?.metadata ? undefined : metadata,
    rest: rest === old?.rest ? undefined : rest,
    cells: cells.flatMap((cell, index) => {
      const earlier = isSameOrder ? old.cells[index] : byId.get(cell.id);
      return earlier === cell ? [] : cellChange(earlier, cell);
    }),
    state: Object.fromEntries(changedFields(before, tab).filter(([key]) => !NOT_KEPT.has(key))),
  };
}

/** Changes made by kernel events are reported this late. Main keeps those events until then, so none is lost. */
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
