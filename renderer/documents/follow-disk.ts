import { castDraft } from "immer";
import { create } from "zustand";
import type { Cell } from "../../app/notebook/notebook.ts";
import type { DiskText } from "../../app/protocol/documents.ts";
import type { NotebookFile } from "../../app/protocol/ipc.ts";
import { request } from "../state/bridge.ts";
import { takeFromFile } from "../state/editing/history.ts";
import { releaseOutputs, startKernel } from "../state/run-actions.ts";
import { findTab, updateTab } from "../state/store.ts";
import { createTab, hasEdits, type Tab } from "../state/tab.ts";

/** Why the text on disk cannot be shown, by the digest of that text. */
export const useUnreadable = create<Readonly<Record<string, string>>>(() => ({}));

/** Shows the file's text in the same place, with the same kernel. One undo brings back what was there. */
function show(tab: Tab, { notebook, sameOutputs }: DiskText): void {
  const { notebookId } = tab.file;
  const shown = new Map(tab.notebook.cells.map((cell) => [cell.id, cell]));
  const pending = new Set(Object.values(tab.kernel.pendingRuns));
  // These cells keep their live results, of which the file has only the stored form.
  const kept = new Set([...(hasEdits(tab) ? [] : sameOutputs), ...pending]);
  const cells = notebook.cells.map((cell): Cell => {
    const before = kept.has(cell.id) ? shown.get(cell.id) : undefined;
    return before?.type === cell.type
      ? { ...cell, outputs: before.outputs, executionCount: before.executionCount }
      : cell;
  });
  const fresh = createTab({ ...tab.file, disk: undefined }, { ...notebook, cells });
  const place = tab.notebook.cells.findIndex(({ id }) => id === tab.selectedCellId);
  const selected = cells.find(({ id }) => id === tab.selectedCellId) ?? cells.at(place) ?? cells.at(-1);
  const { selectedCellId, anchorCellId } = tab;
  const { history } = takeFromFile(
    { cells: tab.notebook.cells, selection: { selectedCellId, anchorCellId }, history: tab.history },
    cells,
    { selectedCellId: selected?.id },
  );
  const keepsKernel = !tab.readOnlyReason && !fresh.readOnlyReason;
  for (const cellId of tab.runs.keys())
    if (keepsKernel && !kept.has(cellId)) releaseOutputs(notebookId, cellId);
  const runs = new Map([...tab.runs].filter(([cellId]) => kept.has(cellId)));
  updateTab(notebookId, (draft) => {
    // A new revision, so that a save that is still under way does not mark this text as saved.
    const revision = tab.revision + 1;
    Object.assign(draft, fresh, { revision, savedRevision: revision, focusRequest: undefined });
    Object.assign(draft, {
      selectedCellId: selected?.id,
      anchorCellId: undefined,
      history,
      editingCellIds: tab.editingCellIds,
      hiddenOutputs: tab.hiddenOutputs,
    });
    if (keepsKernel) Object.assign(draft, { kernel: tab.kernel, runs });
  });
  if (tab.readOnlyReason && !fresh.readOnlyReason) startKernel(notebookId);
}

/** Edits are dropped only when the user has said so, and never one that is made while the file is read. */
export async function loadFromDisk(notebookId: number, dropsEdits: boolean): Promise<void> {
  const before = findTab(notebookId);
  if (before?.file.disk?.kind !== "changed" || (hasEdits(before) && !dropsEdits)) return;
  try {
    const text = await request("notebook/read-disk", { notebookId });
    const tab = findTab(notebookId);
    if (!tab || (hasEdits(tab) && !dropsEdits)) return;
    void request("notebook/accept-disk", { notebookId, digest: text.digest });
    show(tab, text);
  } catch (error) {
    useUnreadable.setState({ [before.file.disk.digest]: (error as Error).message });
  }
}

export function receiveFileState(file: NotebookFile): void {
  updateTab(file.notebookId, (tab) => {
    tab.file = castDraft(file);
  });
  void loadFromDisk(file.notebookId, false);
}
