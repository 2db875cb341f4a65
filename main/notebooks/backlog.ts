import { MAX_STREAM_CHARACTERS } from "../../app/notebook/append-output.ts";
import type { NumberedEvent } from "../../app/protocol/documents.ts";
import type { KernelEvent } from "../../app/protocol/kernel.ts";

/** More than a cell keeps, so that the cell itself says where its text was cut. */
const RUN_CHARACTERS = 2 * MAX_STREAM_CHARACTERS;
const RUN_OUTPUTS = 2000;

/** Events that may gather between two trimmings, unless more than that are left from the last. */
const TRIM_EVENTS = 200;

/** Events with one key outdate each other. */
function keyOf(event: KernelEvent): string | undefined {
  if (event.kind === "variables") return event.kind;
  if (event.kind !== "output" || !("displayId" in event.output)) return undefined;
  return event.output.displayId === undefined ? undefined : `${event.runId} ${event.output.displayId}`;
}

/** Drops whole events and never joins two, since the page may yet say that it has heard only one of them. */
function trim(events: readonly NumberedEvent[]): NumberedEvent[] {
  const keys = events.map(({ event }) => keyOf(event));
  const isLater = new Set<string>();
  const used = new Map<string, { count: number; characters: number }>();
  // The first of a display's outputs gives it its place among the others.
  const firstOf = new Map(keys.map((key, index) => [key, index] as const).reverse());
  const isKept = (event: KernelEvent, index: number): boolean => {
    const key = keys[index];
    if (key !== undefined && isLater.has(key) && firstOf.get(key) !== index) return false;
    if (key !== undefined) isLater.add(key);
    if (event.kind !== "output") return true;
    const { runId, output } = event;
    const share = `${runId} ${output.kind}`;
    const { count, characters } = used.get(share) ?? { count: 0, characters: 0 };
    const added = output.kind === "stream" ? output.text.length : 0;
    used.set(share, { count: count + 1, characters: characters + added });
    return count < RUN_OUTPUTS && characters < RUN_CHARACTERS;
  };
  return events
    .toReversed()
    .filter(({ event }, fromEnd) => isKept(event, events.length - 1 - fromEnd))
    .reverse();
}

/** The kernel's events that the page has not taken in, for the page that follows it. */
export class Backlog {
  #events: NumberedEvent[] = [];
  #sequence = 0;
  #trimAt = TRIM_EVENTS;

  get events(): readonly NumberedEvent[] {
    return this.#events;
  }

  add(event: KernelEvent): NumberedEvent {
    const numbered = { sequence: ++this.#sequence, event };
    if (this.#events.push(numbered) >= this.#trimAt) this.#keep(trim(this.#events));
    return numbered;
  }

  dropThrough(heard: number): void {
    this.#keep(this.#events.filter(({ sequence }) => sequence > heard));
  }

  #keep(events: NumberedEvent[]): void {
    this.#events = events;
    this.#trimAt = events.length + Math.max(events.length, TRIM_EVENTS);
  }
}
