import { type Cell, starIsMatmul } from "../../app/notebook/notebook.ts";
import { request } from "./bridge.ts";
import { idsOf, indexOfCell } from "./cell-order.ts";
import { applyKernelEvent, forgetKernel, queueRun } from "./kernel-events.ts";
import { discardKernelEvents } from "./kernel-inbox.ts";
import { attempt, findTab, updateTab } from "./store.ts";

/** Starts the notebook's kernel, or restarts it. */
export function startKernel(notebookId: number): void {
  discardKernelEvents(notebookId);
  updateTab(notebookId, forgetKernel);
  request("kernel/start", { notebookId }).catch(({ message }: Error) => {
    const reason = `The kernel could not start: ${message}`;
    updateTab(notebookId, (tab) => applyKernelEvent(tab, { kind: "exited", reason }));
  });
}

export function stopKernel(notebookId: number): void {
  if (findTab(notebookId)?.kernel.phase !== "exited") attempt(request("kernel/stop", { notebookId }));
}

export function releaseOutputs(notebookId: number, cellId: string): void {
  if (findTab(notebookId)?.kernel.phase !== "exited")
    attempt(request("kernel/release-outputs", { notebookId, cellId }));
}

/** Queues the code cells among these, and shows the Markdown ones rendered. */
export function runCells(notebookId: number, cellIds: readonly string[]): void {
  const tab = findTab(notebookId);
  if (!tab || tab.readOnlyReason) return;
  const asksAboutStar = !starIsMatmul(tab.notebook.metadata);
  const runs = cellIds
    .flatMap((id) => tab.notebook.cells[indexOfCell(tab, id)] ?? [])
    .filter(({ type }) => type === "code")
    .map(({ id, source }) => ({ runId: nextRunId(), cellId: id, source, asksAboutStar }));
  if (runs.length > 0 && tab.kernel.phase === "exited") startKernel(notebookId);
  // Sent first, so that the kernel works while the window draws.
  if (runs.length > 0) attempt(request("kernel/run", { notebookId, runs }));
  updateTab(notebookId, (draft) => {
    draft.editingCellIds = tab.editingCellIds.filter((id) => !cellIds.includes(id));
    for (const run of runs) queueRun(draft, run);
  });
}

export function runCell(notebookId: number, cellId: string): void {
  runCells(notebookId, [cellId]);
}

/** Runs those of the cells that are not blank. */
export function runWritten(notebookId: number, cells: readonly Cell[]): void {
  runCells(notebookId, idsOf(cells.filter(({ source }) => source.trim() !== "")));
}

export function runAll(notebookId: number): void {
  runWritten(notebookId, findTab(notebookId)?.notebook.cells ?? []);
}

let lastRunId = 0;

function nextRunId(): number {
  return ++lastRunId;
}

/** A kernel outlives the page, and remembers the ids that the page before this one gave it. */
export function skipRunIds(through: number): void {
  lastRunId = Math.max(lastRunId, through);
}
