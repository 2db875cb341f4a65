// The ticks along an image and its colour bar, for the window and for a PNG alike.
import { tickText } from "../text/numbers.ts";
import type { Tick } from "./ruler.ts";
import { evenTicks, ticksOf } from "./ticks.ts";
import { type Range, valueAxis } from "./value-axis.ts";

/** The colour bar of a thin image is still tall enough for a few ticks. */
export const LEAST_RAMP_HEIGHT = 80;

const ROW_PIXELS = 28;
const RAMP_ROW_PIXELS = 20;
const DIGIT_PIXELS = 7;

/** From the bottom up. */
export function rampTicks(range: Range, height: number): Tick[] {
  const axis = valueAxis(range, "linear");
  return ticksOf(axis, height / RAMP_ROW_PIXELS).map((value) => ({
    fraction: axis.fractionOf(value),
    text: tickText(value),
  }));
}

function indexTicks(count: number, most: number): Tick[] {
  return evenTicks({ low: 0, high: count - 1 }, Math.max(1, most), 1).map((index) => ({
    fraction: (index + 0.5) / count,
    text: tickText(index),
  }));
}

/** Each is at the middle of its row or column, from the top and from the left. */
export function imageTicks(
  [rows, columns]: readonly number[],
  { width, height }: { readonly width: number; readonly height: number },
): { rows: Tick[]; columns: Tick[] } {
  return {
    rows: indexTicks(rows, height / ROW_PIXELS),
    columns: indexTicks(columns, width / (ROW_PIXELS + DIGIT_PIXELS * String(columns).length)),
  };
}
