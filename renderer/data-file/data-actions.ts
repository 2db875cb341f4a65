import { castDraft, type Draft, freeze } from "immer";
import type { Contents, DataFile, DataFileEvent, Inventory, Member } from "../../app/protocol/data-file.ts";
import { addTabs, idOf } from "../documents/open-tabs.ts";
import { forgetInspections } from "../inspector/inspections.ts";
import { request } from "../state/bridge.ts";
import { comparisonPrefix, type DataTab, type Loaded, statePrefix } from "../state/data-tab.ts";
import { findDataTab, showProblem, useWindow } from "../state/store.ts";

function updateDataTab(fileId: number, change: (tab: Draft<DataTab>) => void): void {
  useWindow.setState(({ dataTabs }) => {
    const tab = dataTabs.find(({ file }) => file.fileId === fileId);
    if (tab) change(tab);
  });
}

function parsed({ inventory, ...facts }: Contents): Loaded {
  return { ...facts, ...(JSON.parse(inventory) as Inventory) };
}

/** Members that have not changed stay the same objects, and so does `loaded` if none has. */
function withEdited(loaded: Loaded, edited: readonly Member[]): Loaded {
  if (edited.length === 0) return loaded;
  const byAccessor = new Map(edited.map((member) => [member.accessor, member]));
  const members = loaded.members.map((member) => {
    const now = byAccessor.get(member.accessor) ?? member;
    return now.revision === member.revision ? member : now;
  });
  return members.some((member, index) => member !== loaded.members[index]) ? { ...loaded, members } : loaded;
}

export function receiveDataFileEvent(
  fileId: number,
  { status, contents, edits }: DataFileEvent,
  movedTo?: DataFile,
): void {
  // Frozen at the top, which keeps Immer from walking every member.
  const read = contents ? parsed(contents) : findDataTab(fileId)?.loaded;
  const loaded = read && freeze(withEdited(read, edits?.members ?? []));
  updateDataTab(fileId, (tab) => {
    tab.status = status;
    tab.edits = castDraft(freeze(edits));
    if (movedTo) tab.file = movedTo;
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

/** The chosen file gets a tab of its own too, which owns its memory. */
export async function compareWithChosen(
  fileId: number,
  purpose: "compare" | "compareFolder" = "compare",
): Promise<void> {
  const opened = await request("file/choose", { purpose, tabId: fileId });
  addTabs(opened);
  const other = opened.files.at(0);
  if (!other) return;
  const otherId = idOf(other);
  if (otherId === fileId) showProblem(`${other.name} is this file. Choose another to compare it with.`);
  else if (findDataTab(otherId)) setComparison(fileId, { otherId, swapped: false });
  else showProblem(`${other.name} is a notebook, and only data files can be compared.`);
}
