import { visible } from "../../app/protocol/plain-text.ts";
import { findDataTab, findTab, tabIds, type WindowState } from "../state/store.ts";
import { kernelState, isModified } from "../state/tab.ts";

export interface TabLabel {
  readonly tabId: number;
  readonly kind: "notebook" | "busy" | "data";
  readonly name: string;
  /** Undefined for a notebook that has no file. */
  readonly folder: string | undefined;
  /** As much of the folder's end as tells it from another tab of the same name. */
  readonly place?: string;
  readonly modified?: boolean;
}

function labelOf(tabId: number, state: WindowState): TabLabel {
  const tab = findTab(tabId, state);
  const { name, folder } = (tab ?? findDataTab(tabId, state))!.file;
  if (!tab) return { tabId, kind: "data", name, folder: visible(folder.path) };
  const kind = ["busy", "unstoppable"].includes(kernelState(tab)) ? "busy" : "notebook";
  return {
    tabId,
    kind,
    name,
    folder: tab.file.onDisk ? visible(folder.path) : undefined,
    modified: isModified(tab),
  };
}

function distinctEnd(folder: string, others: readonly string[]): string {
  const names = folder.split("/");
  const ends = names.map((_name, index) => names.slice(-index - 1).join("/"));
  return ends.find((end) => !others.some((other) => other.endsWith(`/${end}`))) ?? folder;
}

export function tabLabels(state: WindowState): TabLabel[] {
  const labels = tabIds(state).map((tabId) => labelOf(tabId, state));
  return labels.map((label) => {
    const namesakes = labels.filter((other) => other !== label && other.name === label.name);
    if (namesakes.length === 0 || label.folder === undefined) return label;
    return {
      ...label,
      place: distinctEnd(
        label.folder,
        namesakes.flatMap(({ folder }) => folder ?? []),
      ),
    };
  });
}
