import { type Draft, enableMapSet } from "immer";
import { create } from "zustand";
import { immer } from "zustand/middleware/immer";
import type { Folder } from "../../app/protocol/data-file.ts";
import type { DataTab } from "./data-tab.ts";
import type { Tab } from "./tab.ts";

export interface WindowState {
  /** The notebooks. Data files are in `dataTabs`, so `activeTab` is undefined while one of those is active. */
  readonly tabs: readonly Tab[];
  readonly dataTabs: readonly DataTab[];
  /** The ids of both kinds, from left to right. */
  readonly tabOrder: readonly number[];
  readonly activeId: number | undefined;
  /** The tab that the next click in Files replaces. */
  readonly previewId?: number;
  /** The folder that the user has opened. */
  readonly folder?: Folder;
  /** What has gone wrong, each shown until it is dismissed. */
  readonly problems: readonly string[];
}

enableMapSet();

export const useWindow = create(
  immer<WindowState>(() => ({ tabs: [], dataTabs: [], tabOrder: [], activeId: undefined, problems: [] })),
);

export function findTab(
  notebookId: number | undefined,
  state: WindowState = useWindow.getState(),
): Tab | undefined {
  return state.tabs.find(({ file }) => file.notebookId === notebookId);
}

export function activeTab(state: WindowState = useWindow.getState()): Tab | undefined {
  return findTab(state.activeId, state);
}

export function findDataTab(
  fileId: number | undefined,
  state: WindowState = useWindow.getState(),
): DataTab | undefined {
  return state.dataTabs.find(({ file }) => file.fileId === fileId);
}

export function activeDataTab(state: WindowState): DataTab | undefined {
  return findDataTab(state.activeId, state);
}

export function tabIds({ tabOrder }: WindowState = useWindow.getState()): readonly number[] {
  return tabOrder;
}

export function activateTab(tabId: number): void {
  useWindow.setState({ activeId: tabId });
}

/** Does nothing when the tab has closed, as it may have while a reply was on its way. */
export function updateTab(notebookId: number, change: (tab: Draft<Tab>) => void): void {
  useWindow.setState((state) => {
    const tab = state.tabs.find(({ file }) => file.notebookId === notebookId);
    if (tab) change(tab);
  });
}

export function showProblem(message: string): void {
  useWindow.setState(({ problems }) => {
    if (!problems.includes(message)) problems.push(message);
  });
}

export function dismissProblem(message: string): void {
  useWindow.setState(({ problems }) => ({ problems: problems.filter((problem) => problem !== message) }));
}

/** Lets work go on in the background, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: Error) => showProblem(error.message));
}
