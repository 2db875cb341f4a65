import { castDraft, type Draft, freeze } from "immer";
import type { Contents, DataFileEvent, Inventory } from "../../app/protocol/data-file.ts";
import { forgetInspections } from "../inspector/inspections.ts";
import { comparisonPrefix, type DataTab, type Loaded, statePrefix } from "../state/data-tab.ts";
import { useWindow } from "../state/store.ts";

function updateDataTab(fileId: number, change: (tab: Draft<DataTab>) => void): void {
  useWindow.setState(({ dataTabs }) => {
    const tab = dataTabs.find(({ file }) => file.fileId === fileId);
    if (tab) change(tab);
  });
}

function parsed({ inventory, ...facts }: Contents): Loaded {
  return { ...facts, ...(JSON.parse(inventory) as Inventory) };
}

export function receiveDataFileEvent(fileId: number, { status, contents }: DataFileEvent): void {
  // Frozen at the top, which keeps Immer from walking every member.
  const loaded = contents && freeze(parsed(contents));
  updateDataTab(fileId, (tab) => {
    tab.status = status;
    if (loaded) tab.loaded = castDraft(loaded);
  });
}

export function setComparison(fileId: number, comparison: DataTab["comparison"]): void {
  updateDataTab(fileId, (tab) => {
    tab.comparison = comparison;
  });
  if (!comparison) forgetInspections(comparisonPrefix(fileId));
}

/** Ends the comparisons that a file takes part in, and drops what was kept of how it was looked at. */
export function forgetDataFile(fileId: number): void {
  for (const { file, comparison } of useWindow.getState().dataTabs) {
    if (comparison?.otherId === fileId) setComparison(file.fileId, undefined);
  }
  forgetInspections(statePrefix(fileId));
}
