// The preview tab, which the next click in Files replaces. Any work in it makes it an ordinary tab.
import { findTab, useWindow, type WindowState } from "../state/store.ts";
import { isModified } from "../state/tab.ts";
import { hasUnsavedEdits } from "./save-data-file.ts";

export function keepTab(tabId: number): void {
  if (useWindow.getState().previewId === tabId) useWindow.setState({ previewId: undefined });
}

function holdsWork(tabId: number, state: WindowState): boolean {
  const tab = findTab(tabId, state);
  if (tab) return isModified(tab) || tab.runs.size > 0;
  return state.dataTabs.some((each) =>
    each.file.fileId === tabId
      ? !!each.comparison || hasUnsavedEdits(each)
      : each.comparison?.otherId === tabId,
  );
}

export function keepTabsWithWork(): void {
  useWindow.subscribe((state) => {
    if (state.previewId !== undefined && holdsWork(state.previewId, state)) keepTab(state.previewId);
  });
}
