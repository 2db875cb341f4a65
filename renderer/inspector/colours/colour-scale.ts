import type { Overview } from "../../../app/protocol/scans.ts";

/** Turns values into colours. It is a new object whenever it would give another answer. */
export interface ColourScale {
  readonly low: number;
  readonly high: number;
  /** From 0 at `low` to 1 at `high`, and clamped. */
  fractionOf(value: number): number;
  /** A pixel as a Uint32Array over ImageData holds it. NaN and each infinity have their own. */
  pixelOf(value: number): number;
  /** The value that stands for a bin: NaN or an infinity if it holds any, and otherwise by the reduction. */
  valueOf(overview: Overview, bin: number): number;
}
