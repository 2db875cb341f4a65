import { castDraft } from "immer";
import { storePictures } from "../plots/store-pictures.ts";
import { request } from "../shell/bridge.ts";
import { attempt, findTab, updateTab } from "../shell/store.ts";
import { applyKernelEvent, queueRun } from "./kernel-events.ts";
import { discardKernelEvents } from "./kernel-inbox.ts";
import { STARTING_KERNEL } from "./tab.ts";

const PICTURE_MILLISECONDS = 2000;

let lastRunId = 0;

/** Starts the notebook's kernel, or restarts it. */
export function startKernel(notebookId: number): void {
  discardKernelEvents(notebookId);
  updateTab(notebookId, (tab) => {
    tab.kernel = castDraft(STARTING_KERNEL);
    for (const [cellId, { state }] of tab.runs) {
      // Without a run's id, so that whatever the old kernel has already sent is stale.
      if (state === "running") tab.runs.set(cellId, { state: "stopped" });
      if (state === "queued") tab.runs.delete(cellId);
    }
  });
  request("kernel/start", { notebookId }).catch(({ message }: Error) => {
    const reason = `The kernel could not start: ${message}`;
    updateTab(notebookId, (tab) => applyKernelEvent(tab, { kind: "exited", reason }));
  });
}

/** Plots first get their pictures, unless that takes long. */
export async function restartKernel(notebookId: number): Promise<void> {
  await Promise.race([
    storePictures(notebookId),
    new Promise((resolve) => setTimeout(resolve, PICTURE_MILLISECONDS)),
  ]);
  if (findTab(notebookId)) startKernel(notebookId);
}

export function stopKernel(notebookId: number): void {
  if (findTab(notebookId)?.kernel.phase !== "exited") attempt(request("kernel/stop", { notebookId }));
}

export function releaseOutputs(notebookId: number, cellId: string): void {
  if (findTab(notebookId)?.kernel.phase !== "exited")
    attempt(request("kernel/release-outputs", { notebookId, cellId }));
}

/** Queues a code cell, or shows a Markdown cell rendered. */
export function runCell(notebookId: number, cellId: string): void {
  const tab = findTab(notebookId);
  const cell = tab?.notebook.cells.find(({ id }) => id === cellId);
  if (!tab || !cell || tab.readOnlyReason) return;
  if (cell.type !== "code") {
    updateTab(notebookId, (draft) => {
      draft.editingCellIds = tab.editingCellIds.filter((id) => id !== cellId);
    });
    return;
  }
  if (tab.kernel.phase === "exited") startKernel(notebookId);
  const runId = ++lastRunId;
  updateTab(notebookId, (draft) => queueRun(draft, cellId, runId));
  attempt(request("kernel/run", { notebookId, runId, cellId, source: cell.source }));
}

export function runAll(notebookId: number): void {
  for (const { id, source } of findTab(notebookId)?.notebook.cells ?? []) {
    if (source.trim() !== "") runCell(notebookId, id);
  }
}
