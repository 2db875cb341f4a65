import type { NumberedEvent } from "../../app/protocol/documents.ts";
import { updateTab } from "../shell/store.ts";
import { applyKernelEvent } from "./kernel-events.ts";

const GATHER_MILLISECONDS = 50;

const waiting = new Map<number, NumberedEvent[]>();
const received = new Map<number, number>();
const heard = new Map<number, number>();
let delivering = false;

/** The sequence of the last event that a notebook's tab has taken in. */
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

/**
 * A loop can print, and Run all can finish cells, hundreds of times a second, so events gather and are drawn together.
 * Output waits a little for more; anything else waits only for the events that have already arrived.
 */
export function receiveKernelEvent(notebookId: number, numbered: NumberedEvent): void {
  // After a reload an event can come twice: among those that were missed, and by itself.
  if (numbered.sequence <= (received.get(notebookId) ?? 0)) return;
  received.set(notebookId, numbered.sequence);
  const events = waiting.get(notebookId) ?? [];
  waiting.set(notebookId, events);
  events.push(numbered);
  if (numbered.event.kind !== "output") setTimeout(() => deliver(notebookId));
  else if (events.length === 1) setTimeout(() => deliver(notebookId), GATHER_MILLISECONDS);
}

/** For a restart, after which nothing that the old kernel said is true. */
export function discardKernelEvents(notebookId: number): void {
  waiting.delete(notebookId);
}
