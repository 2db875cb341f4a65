import { castDraft, current, type Draft, original } from "immer";
import { appendOutput } from "../../app/notebook/append-output.ts";
import type { Cell } from "../../app/notebook/notebook.ts";
import type { KernelEvent, RunRequest } from "../../app/protocol/kernel.ts";
import { indexOfCell } from "./cell-order.ts";
import { STARTING_KERNEL, type Tab } from "./tab.ts";

type RunEvent = Extract<KernelEvent, { runId: number }>;

/** Results alone do not make a never-saved notebook, such as the tour, worth a question on closing. */
function noteNewResults(tab: Draft<Tab>): void {
  if (tab.file.onDisk || tab.revision > 0) tab.revision++;
}

export function queueRun(tab: Draft<Tab>, { runId, cellId, source }: RunRequest): void {
  const run = tab.runs.get(cellId);
  if (run?.state === "running") run.lastQueuedId = runId;
  else tab.runs.set(cellId, { runId: run?.runId, lastQueuedId: runId, source: run?.source, state: "queued" });
  tab.kernel.pendingRuns[runId] = cellId;
  tab.kernel.pendingSources[runId] = source;
  tab.hiddenOutputs.delete(cellId);
  tab.reveal = undefined;
}

function finishRun(
  tab: Draft<Tab>,
  cellId: string,
  { runId, outcome, milliseconds }: Extract<RunEvent, { kind: "finished" }>,
): void {
  const run = tab.runs.get(cellId);
  // If the cell's own error or Stop dropped its queued run, that state stays on show.
  if (outcome === "dropped" && run?.state !== "queued") return;
  const runsAgain = outcome === "ok" && (run?.lastQueuedId ?? runId) > runId;
  tab.runs.set(cellId, {
    runId: run?.runId,
    lastQueuedId: run?.lastQueuedId,
    source: run?.source,
    state: runsAgain ? "queued" : outcome,
    milliseconds,
  });
  if (outcome === "error" && tab.reveal?.cellId !== cellId) tab.reveal = { cellId, kind: "error" };
}

function applyToCell(tab: Draft<Tab>, cell: Draft<Cell>, event: RunEvent): void {
  switch (event.kind) {
    // Old outputs last until now, so a run that is dropped from the queue leaves them.
    case "started":
      cell.outputs = [];
      cell.executionCount = event.executionCount;
      for (const [cellId, { runCellId }] of tab.faults) {
        if (cellId === cell.id || runCellId === cell.id) tab.faults.delete(cellId);
      }
      noteNewResults(tab);
      break;
    case "output": {
      cell.outputs = castDraft(appendOutput(current(cell).outputs, event.output));
      const place = event.output.kind === "error" ? event.output.location : undefined;
      if (place?.cellId)
        tab.faults.set(place.cellId, { line: place.line, column: place.column, runCellId: cell.id });
      noteNewResults(tab);
      break;
    }
  }
}

function applyRunEvent(tab: Draft<Tab>, event: RunEvent): void {
  const pendingCellId = tab.kernel.pendingRuns[event.runId];
  // Also for a cell that has been deleted, which an undo may bring back.
  if (event.kind === "started" && pendingCellId !== undefined) {
    const { runId } = event;
    const source = tab.kernel.pendingSources[runId];
    const lastQueuedId = tab.runs.get(pendingCellId)?.lastQueuedId;
    tab.runs.set(pendingCellId, { runId, lastQueuedId, source, state: "running", startedAt: Date.now() });
  }
  if (event.kind === "finished") {
    delete tab.kernel.pendingRuns[event.runId];
    delete tab.kernel.pendingSources[event.runId];
    if (tab.kernel.phase === "unstoppable") tab.kernel.phase = "ready";
    if (pendingCellId !== undefined) finishRun(tab, pendingCellId, event);
    return;
  }
  // A timer may print after its run has finished.
  const cellId = pendingCellId ?? [...current(tab.runs)].find(([, run]) => run.runId === event.runId)?.[0];
  if (cellId === undefined || tab.runs.get(cellId)?.runId !== event.runId) return;
  // No event moves a cell, and a search of the draft would copy every cell for each event.
  const cell = tab.notebook.cells[indexOfCell(original(tab), cellId)];
  if (cell?.type === "code") applyToCell(tab, cell, event);
}

/** For a restart or an exit, after which every result is stale. */
export function forgetKernel(tab: Draft<Tab>): void {
  tab.kernel = castDraft({ ...STARTING_KERNEL, pendingRuns: {}, pendingSources: {} });
  for (const [cellId, run] of tab.runs) {
    // The run's id is dropped, so that events which the old kernel has already sent are ignored.
    if (run.state === "running") tab.runs.set(cellId, { state: "stopped" });
    else if (run.state === "queued") tab.runs.delete(cellId);
    else run.source = undefined;
  }
}

export function applyKernelEvent(tab: Draft<Tab>, event: KernelEvent): void {
  const { kernel } = tab;
  switch (event.kind) {
    // The kernel before this one may have listed its variables while the restart was on its way.
    case "ready":
      Object.assign(kernel, { phase: "ready", threads: event.threads, variables: [], gradients: {} });
      break;
    case "variables":
      Object.assign(kernel, {
        threads: event.threads,
        variables: event.variables,
        gradients: event.gradients,
      });
      break;
    case "unstoppable":
      kernel.phase = "unstoppable";
      break;
    case "exited":
      forgetKernel(tab);
      Object.assign(tab.kernel, { phase: "exited", exitReason: event.reason });
      break;
    default:
      applyRunEvent(tab, event);
  }
}
