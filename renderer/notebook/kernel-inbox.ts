import type { KernelEvent } from "../../app/protocol/kernel.ts";
import { updateTab } from "../shell/store.ts";
import { applyKernelEvent } from "./kernel-events.ts";

const GATHER_MILLISECONDS = 50;

const waiting = new Map<number, KernelEvent[]>();

function deliver(notebookId: number): void {
  const events = waiting.get(notebookId);
  if (!events) return;
  waiting.delete(notebookId);
  updateTab(notebookId, (tab) => events.forEach((event) => applyKernelEvent(tab, event)));
}

/**
 * A loop can print, and Run all can finish cells, hundreds of times a second, so events gather and are drawn together.
 * Output waits a little for more; anything else waits only for the events that have already arrived.
 */
export function receiveKernelEvent(notebookId: number, event: KernelEvent): void {
  const events = waiting.get(notebookId) ?? [];
  waiting.set(notebookId, events);
  events.push(event);
  if (event.kind !== "output") setTimeout(() => deliver(notebookId));
  else if (events.length === 1) setTimeout(() => deliver(notebookId), GATHER_MILLISECONDS);
}

/** For a restart, after which nothing that the old kernel said is true. */
export function discardKernelEvents(notebookId: number): void {
  waiting.delete(notebookId);
}
