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

/** Whether the last run that ends among these events has another behind it. Runs queued together have consecutive ids. */
function lastEnding(notebookId: number, events: readonly NumberedEvent[]): "followed" | "final" | undefined {
  const last = events.findLast(({ event }) => event.kind === "finished")?.event;
  if (last?.kind !== "finished") return undefined;
  return findTab(notebookId)?.kernel.pendingRuns[last.runId + 1] === undefined ? "final" : "followed";
}

/**
 * A loop can print, and Run all can finish cells, hundreds of times a second, so events gather and are drawn together.
 * A run's start and its output wait a little for more, and so does its end if another run follows. The variables after
 * the last run do not wait, since a timer could miss the next frame. Any other event is applied after the messages that
 * are already queued.
 */
export function receiveKernelEvent(notebookId: number, numbered: NumberedEvent): void {
  // After a reload an event can come twice: among those that were missed, and by itself.
  if (numbered.sequence <= (received.get(notebookId) ?? 0)) return;
  received.set(notebookId, numbered.sequence);
  const events = waiting.get(notebookId) ?? [];
  waiting.set(notebookId, events);
  events.push(numbered);
  const { kind } = numbered.event;
  const ending = kind === "output" || kind === "started" ? "followed" : lastEnding(notebookId, events);
  if (kind === "variables" && ending === "final") deliver(notebookId);
  else if (ending !== "followed") setTimeout(() => deliver(notebookId));
  else if (events.length === 1) setTimeout(() => deliver(notebookId), GATHER_MILLISECONDS);
}

/** For a restart, after which nothing that the old kernel said is true. */
export function discardKernelEvents(notebookId: number): void {
  waiting.delete(notebookId);
}
