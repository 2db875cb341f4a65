import type { NumberedEvent } from "../../app/protocol/documents.ts";
import { applyKernelEvent } from "./kernel-events.ts";
import { findTab, updateTab } from "./store.ts";

const GATHER_MILLISECONDS = 50;

const waiting = new Map<number, NumberedEvent[]>();
const received = new Map<number, number>();
const heard = new Map<number, number>();
let delivering = false;

/** The sequence number of the last kernel event that has been applied to a notebook's tab. */
export function lastHeard(notebookId: number): number {
  return heard.get(notebookId) ?? 0;
}

/** Whether the change that is being made to the store comes from a kernel. */
export function isDelivering(): boolean {
  return delivering;
}

function deliver(notebookId: number): void {
  const events = waiting.get(notebookId);
  if (!events) return;
  waiting.delete(notebookId);
  heard.set(notebookId, events.at(-1)!.sequence);
  delivering = true;
  try {
    updateTab(notebookId, (tab) => events.forEach(({ event }) => applyKernelEvent(tab, event)));
  } finally {
    delivering = false;
  }
}

/** Whether every run that the tab waits for ends among these events. */
function endsLastRun(notebookId: number, events: readonly NumberedEvent[]): boolean {
  const finished = events.filter(({ event }) => event.kind === "finished").length;
  return finished > 0 && finished >= Object.keys(findTab(notebookId)?.kernel.pendingRuns ?? {}).length;
}

/**
 * A loop can print, and Run all can finish cells, hundreds of times a second, so events gather and are drawn together.
 * A run's start and its output wait a little for more, so that a quick run is drawn once. The variables that follow the
 * last run do not wait, since a timer could miss the next frame. Any other event is applied after the messages that are
 * already queued.
 */
export function receiveKernelEvent(notebookId: number, numbered: NumberedEvent): void {
  // After a reload an event can come twice: among those that were missed, and by itself.
  if (numbered.sequence <= (received.get(notebookId) ?? 0)) return;
  received.set(notebookId, numbered.sequence);
  const events = waiting.get(notebookId) ?? [];
  waiting.set(notebookId, events);
  events.push(numbered);
  const { kind } = numbered.event;
  if (kind === "variables" && endsLastRun(notebookId, events)) deliver(notebookId);
  else if (kind !== "output" && kind !== "started") setTimeout(() => deliver(notebookId));
  else if (events.length === 1) setTimeout(() => deliver(notebookId), GATHER_MILLISECONDS);
}

/** For a restart, after which nothing that the old kernel said is true. */
export function discardKernelEvents(notebookId: number): void {
  waiting.delete(notebookId);
}
