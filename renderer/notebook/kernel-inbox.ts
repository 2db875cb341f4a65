import type { KernelEvent } from "../../app/protocol/kernel.ts";
import { updateTab } from "../shell/store.ts";
import { applyKernelEvent } from "./kernel-events.ts";

const GATHER_MILLISECONDS = 50;

const waiting = new Map<number, KernelEvent[]>();

function deliver(notebookId: number): void {
  const events = waiting.get(notebookId) ?? [];
  waiting.delete(notebookId);
  updateTab(notebookId, (tab) => events.forEach((event) => applyKernelEvent(tab, event)));
}

/** A loop can print hundreds of times a second, so output gathers and is drawn together. Nothing else waits. */
export function receiveKernelEvent(notebookId: number, event: KernelEvent): void {
  const events = waiting.get(notebookId) ?? [];
  waiting.set(notebookId, events);
  events.push(event);
  if (event.kind !== "output") deliver(notebookId);
  else if (events.length === 1) setTimeout(() => deliver(notebookId), GATHER_MILLISECONDS);
}
