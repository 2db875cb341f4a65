import type { GradientWatch } from "../../../display/gradient-watch.ts";
import { presenterOf } from "../../../display/presentation.ts";
import type { Screen, Slot } from "../../../display/screen.ts";
import { MAX_DISPLAYS, TOO_MANY_DISPLAYS } from "../../../notebook/append-output.ts";
import type { Output } from "../../../protocol/kernel.ts";
import { describeError } from "../errors/describe-error.ts";
import { poll, printsEverything, STOPPED } from "../safepoint.ts";
import { isDisplay } from "./display.ts";
import { present } from "./present.ts";

/** Within one window this many updates go at once, if they are quick to draw. The rest wait, and the newest wins. */
const IMMEDIATE_UPDATES = 4;
const WINDOW_MILLISECONDS = 50;
/** After drawing, the cell gets this many times as long for its own work. */
const REST_FACTOR = 10;
const LONGEST_REST_MILLISECONDS = 2000;
/** The window reads a tensor some time after it hears of it, so each one stays on show at least this long. */
const TENSOR_MILLISECONDS = 250;
const TIMER_SLACK_MILLISECONDS = 25;

interface ScreenSink {
  send(runId: number, output: Output): void;
  /** Asks for `flush` to be called after a while, even if this thread stays busy. */
  requestFlush(milliseconds: number): void;
}

interface Place {
  readonly runId: number;
  /** A cell's result has none, since nothing can replace it. */
  readonly displayId: number | undefined;
  /** Kept only until it has been sent. */
  value?: unknown;
  keep?: unknown;
  watches?: readonly GradientWatch[];
  showsTensors?: boolean;
  isHeld: boolean;
  isGone: boolean;
}

/** What a notebook's cells have on show. It throttles updates, and keeps shown tensors alive. */
export class CellScreen implements Screen {
  readonly #sink: ScreenSink;
  readonly #placesByCell = new Map<string, Place[]>();
  readonly #held = new Set<Place>();
  /** What each place kept before its latest update, which the window may still be reading. Emptied when a run ends. */
  readonly #outgoing = new Map<Place, unknown>();
  #run = { runId: 0, cellId: "", isRunning: false, count: 0, presented: new WeakSet<object>() };
  #lastId = 0;
  #window = { end: 0, updates: 0 };
  #restUntil = 0;
  #heldUntil = 0;

  constructor(sink: ScreenSink) {
    this.#sink = sink;
  }

  beginRun(runId: number, cellId: string): void {
    this.release(cellId);
    this.#placesByCell.set(cellId, []);
    this.#window.end = 0;
    this.#run = { runId, cellId, isRunning: true, count: 0, presented: new WeakSet() };
  }

  /** Sends everything in its final form. */
  endRun(): void {
    this.#run.isRunning = false;
    this.#heldUntil = 0;
    this.flush();
    this.#outgoing.clear();
  }

  show(value: unknown): Slot {
    const place = this.#add(++this.#lastId);
    if (++this.#run.count > MAX_DISPLAYS && !printsEverything) {
      place.isGone = true;
      if (this.#run.count === MAX_DISPLAYS + 1) this.#sink.send(place.runId, TOO_MANY_DISPLAYS);
    }
    if (!place.isGone) {
      const presenter = presenterOf(value);
      if (presenter) this.#run.presented.add(presenter);
      this.#draw(place, value);
    }
    return (next, isLast) => this.#update(place, next, isLast);
  }

  /** A cell that ends in `display(x)`, or in a plot that has shown itself, has nothing to add. */
  showResult(value: unknown): void {
    const presenter = presenterOf(value);
    if (value === undefined || isDisplay(value) || (presenter && this.#run.presented.has(presenter))) return;
    this.#draw(this.#add(undefined), value);
  }

  /** Console text asks for flushes too, and those must not cut a rest short. */
  flush(): void {
    if (performance.now() < this.#heldUntil) return;
    if (this.#held.size === 0) return;
    for (const place of [...this.#held]) this.#redraw(place);
    // More updates are likely to follow, so the next one is throttled too.
    this.#window = { end: performance.now() + WINDOW_MILLISECONDS, updates: IMMEDIATE_UPDATES };
  }

  /** The cell's outputs are gone, so its handles do nothing from now on. */
  release(cellId: string): void {
    for (const place of this.#placesByCell.get(cellId) ?? []) {
      Object.assign(place, { isGone: true, value: undefined, keep: undefined, watches: undefined });
      this.#held.delete(place);
      this.#outgoing.delete(place);
    }
    this.#placesByCell.delete(cellId);
  }

  /** The gradients that the outputs offer. */
  watches(): GradientWatch[] {
    return [...this.#placesByCell.values()].flat().flatMap(({ watches }) => watches ?? []);
  }

  #add(displayId: number | undefined): Place {
    const { runId, cellId, count } = this.#run;
    const place = { runId, displayId, isHeld: false, isGone: false };
    if (!this.#placesByCell.has(cellId)) this.#placesByCell.set(cellId, []);
    if (count < MAX_DISPLAYS || displayId === undefined) this.#placesByCell.get(cellId)!.push(place);
    return place;
  }

  #update(place: Place, value: unknown, isLast?: boolean): void {
    if (place.isGone) return;
    place.value = value;
    if (isLast) return this.#redraw(place);
    if (place.isHeld) return poll();
    const now = performance.now();
    if (now >= this.#window.end) this.#window = { end: now + WINDOW_MILLISECONDS, updates: 0 };
    const rest = this.#restUntil - now;
    if (++this.#window.updates <= IMMEDIATE_UPDATES && rest < WINDOW_MILLISECONDS) return this.#redraw(place);
    if (this.#held.size === 0) {
      const wait = Math.max(place.showsTensors ? TENSOR_MILLISECONDS : WINDOW_MILLISECONDS, rest);
      this.#heldUntil = now + wait - TIMER_SLACK_MILLISECONDS;
      this.#sink.requestFlush(wait);
    }
    this.#held.add(place);
    place.isHeld = true;
  }

  /** A redraw may have no caller to throw to, so an error is shown in the value's place. */
  #redraw(place: Place): void {
    const start = performance.now();
    place.isHeld = false;
    this.#held.delete(place);
    try {
      this.#draw(place, place.value);
    } catch (error) {
      const { name, message } = describeError(error);
      // The library refuses work until the stop is over, after which `flush` is called.
      if (name === STOPPED) return void this.#held.add(place);
      this.#draw(place, `This value could not be shown. ${name}: ${message}`);
    }
    const now = performance.now();
    const restUntil = Math.max(this.#restUntil, now) + REST_FACTOR * (now - start);
    this.#restUntil = Math.min(restUntil, now + LONGEST_REST_MILLISECONDS);
  }

  #draw(place: Place, value: unknown): void {
    const { displayId } = place;
    const { output, keep, watches } = present(value, displayId ? "message" : "result");
    if (place.showsTensors && this.#run.isRunning) this.#outgoing.set(place, place.keep);
    Object.assign(place, { keep, watches });
    place.showsTensors = keep !== undefined && (output.kind === "tensor" || output.kind === "tree");
    place.value = undefined;
    this.#sink.send(place.runId, displayId === undefined ? output : { ...output, displayId });
  }
}
