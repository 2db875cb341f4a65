import { inspect } from "node:util";
import { presentAs } from "../../../display/presentation.ts";
import { show, type Slot } from "../../../display/screen.ts";
import type { ProgressOutput } from "../../../protocol/kernel.ts";
import { progressText } from "../../../protocol/progress-text.ts";
import { briefText } from "../../../text/numbers.ts";
import { onlyElement } from "../../../torch/elements/read.ts";
import { Tensor } from "../../../torch/tensor.ts";
import { shorten } from "./describe-value.ts";

const NOTE_LENGTH = 200;
/** The time constant of the rate's moving average, so that a slow first turn does not spoil the estimate for long. */
const MEMORY_SECONDS = 5;

function itemText(value: unknown): string {
  if (value instanceof Tensor)
    return value.numel() === 1 ? itemText(onlyElement(value)) : `[${value.shape.join(", ")}]`;
  if (typeof value === "number" && !Number.isInteger(value)) return briefText(value);
  return typeof value === "string" ? value : inspect(value, { depth: 0, breakLength: Infinity });
}

function noteText(note: unknown): string {
  if (note === undefined || note === null) return "";
  if (Object.getPrototypeOf(note) !== Object.prototype) return itemText(note);
  return Object.entries(note)
    .map(([name, value]) => `${name} ${itemText(value)}`)
    .join(", ");
}

/** Outermost first. */
let openBars: Bar[] = [];

/** An interruption skips a loop's clean-up, so the end of a stopped or failed run ends its bars. */
export function endOpenBars(): void {
  for (const bar of openBars) bar.end("ended");
}

/** A bar that outlives its run, in a timer or a half-used iterator, holds none of the next run's. */
export function forgetOpenBars(): void {
  openBars = [];
}

/** One pass through a `progress`. It counts the turns that have finished. */
export class Bar {
  readonly #label: string;
  readonly #total: number | undefined;
  readonly #parent = openBars.at(-1);
  readonly #depth = openBars.length;
  #slot: Slot;
  readonly #startedAt = performance.now();
  /** Inner bars that have ended. The next one takes the place of one, so that epochs do not pile up. */
  readonly #endedInside: Bar[] = [];
  #endedAt: number | undefined;
  #state: ProgressOutput["state"] = "running";
  /** The first turn begins with none finished. */
  #count = -1;
  #note: unknown;
  #recent = { count: 0, seconds: 0, weightedCount: 0, weightedSeconds: 0 };

  constructor(label: string, total: number | undefined, note: unknown) {
    this.#label = shorten(label, NOTE_LENGTH);
    this.#total = total;
    this.#note = note;
    presentAs(this, () => ({ output: this.#describe() }));
    const ended = this.#parent && this.#parent.#endedInside.pop();
    this.#slot = ended ? ended.#slot : show(this);
    if (ended) {
      ended.#slot = () => {};
      this.#endedInside.push(...ended.#endedInside);
      this.#slot(this);
    }
    openBars.push(this);
  }

  turn(): void {
    if (this.#state === "running" && ++this.#count > 0) this.#slot(this);
  }

  setNote(note: unknown): void {
    this.#note = note;
    this.#slot(this);
  }

  end(state: "done" | "ended"): void {
    if (this.#state !== "running") return;
    this.#state = state;
    this.#endedAt = performance.now();
    openBars = openBars.filter((bar) => bar !== this);
    if (this.#parent) this.#parent.#endedInside.push(this);
    this.#slot(this, !this.#parent);
  }

  #recentRate(count: number, seconds: number): number {
    const last = this.#recent;
    if (count > last.count) {
      const kept = Math.exp((last.seconds - seconds) / MEMORY_SECONDS);
      const weightedCount = last.weightedCount * kept + count - last.count;
      const weightedSeconds = last.weightedSeconds * kept + seconds - last.seconds;
      this.#recent = { count, seconds, weightedCount, weightedSeconds };
    }
    return this.#recent.weightedCount / this.#recent.weightedSeconds;
  }

  #describe(): ProgressOutput {
    const count = Math.max(0, this.#count);
    const seconds = ((this.#endedAt ?? performance.now()) - this.#startedAt) / 1000;
    const rate = this.#state === "running" ? this.#recentRate(count, seconds) : count / seconds;
    const facts = {
      label: this.#label,
      count,
      total: this.#total,
      state: this.#state,
      note: shorten(noteText(this.#note), NOTE_LENGTH),
    };
    const parts = [facts.label, progressText(facts), facts.note];
    // This is what a file stores, so it holds no time.
    const text = parts.filter((part) => part !== "").join("  ");
    return { kind: "progress", ...facts, depth: this.#depth, seconds, rate: rate || 0, text };
  }
}
