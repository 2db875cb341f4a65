import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import { evenTicks, ticksOf } from "../../../app/drawing/ticks.ts";
import { type Range, type ValueAxis, valueAxis } from "../../../app/drawing/value-axis.ts";
import type { Span } from "../../../app/protocol/slicing.ts";
import { countText, tickText } from "../../../app/text/numbers.ts";
import type { Size } from "../../ui/use-inner-size.ts";
import type { LineWindow } from "./line-window.ts";
import type { Trace } from "./use-traces.ts";

export interface PlotTick {
  readonly at: number;
  readonly text: string;
}

/** Where things go on a plot, in CSS pixels. */
export interface PlotLayout {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly shown: LineWindow;
  readonly axis: ValueAxis;
  readonly xOf: (position: number) => number;
  /** A finite value outside the axis lies off the plot. One with no place on it lies where its mark does. */
  readonly yOf: (value: number) => number;
  readonly xTicks: readonly PlotTick[];
  readonly yTicks: readonly PlotTick[];
}

export const LABEL_SIZE = 10.5;
/** The labels are monospaced. */
const CHARACTER_WIDTH = 0.6 * LABEL_SIZE;
const MARGINS = { top: 6, right: 14, bottom: 22 };
/** Between the edge and the extremes, where the marks of non-finite elements go. */
const PADDING = 12;

/** The first bin that a window touches, and the one after its last. */
export function binsIn({ start, binSize, overview }: Trace, shown: LineWindow): [number, number] {
  return [
    Math.max(0, Math.floor((shown.start - start) / binSize)),
    Math.min(overview.shape[2], Math.ceil((shown.end - start) / binSize)),
  ];
}

/** The range of what a window shows. On a log scale a bin that reaches zero may hold the scale's least value. */
export function valueRangeIn(trace: Trace, shown: LineWindow, scale: ColourScale): Range {
  const { min, max, shape } = trace.overview;
  const [first, after] = binsIn(trace, shown);
  const floor = scale.kind === "log" ? 0 : -Infinity;
  let [low, high] = [Infinity, -Infinity];
  for (let line = 0; line < shape[0]; line++) {
    for (let bin = line * shape[2] + first; bin < line * shape[2] + after; bin++) {
      if (!(max[bin] > floor)) continue;
      low = Math.min(low, min[bin] > floor ? min[bin] : Math.min(scale.low, max[bin]));
      high = Math.max(high, max[bin]);
    }
  }
  return low <= high ? { low, high } : scale;
}

/** Round indices of the dimension, as positions along a span of it. */
export function indexTicks({ start, step, count }: Span, shown: LineWindow, width: number): PlotTick[] {
  const ends = [shown.start - 0.5, shown.end - 0.5].map(
    (at) => start + step * Math.min(Math.max(at, 0), count - 1),
  );
  const range = { low: Math.min(...ends), high: Math.max(...ends) };
  const labelWidth = (countText(Math.ceil(range.high)).length + 6) * CHARACTER_WIDTH;
  return evenTicks(range, Math.max(2, width / labelWidth), 1).map((index) => ({
    at: (index - start) / step + 0.5,
    text: countText(index),
  }));
}

export function plotLayout(
  size: Size,
  span: Span,
  shown: LineWindow,
  range: Range,
  scale: ColourScale,
): PlotLayout {
  const axis = valueAxis(range, scale.kind, scale.linearWithin);
  const [top, bottom, right] = [MARGINS.top, size.height - MARGINS.bottom, size.width - MARGINS.right];
  const values = ticksOf(axis, Math.max(4, (bottom - top) / 44));
  // At least this wide, so that the plot holds still while most labels change.
  const left =
    Math.ceil(Math.max(6, ...values.map((value) => tickText(value).length)) * CHARACTER_WIDTH) + 14;
  const xOf = (position: number): number =>
    left + ((position - shown.start) / (shown.end - shown.start)) * (right - left);
  const yOf = (value: number): number => {
    // Among the data, a mark for NaN would read as a point.
    if (Number.isNaN(value) || value === Infinity) return top + PADDING / 3;
    if (value === -Infinity || (axis.kind === "log" && value <= 0)) return bottom - PADDING / 3;
    if (value > axis.high) return top - PADDING;
    if (value < axis.low) return bottom + PADDING;
    return bottom - PADDING - axis.fractionOf(value) * (bottom - top - 2 * PADDING);
  };
  return {
    left,
    right,
    top,
    bottom,
    shown,
    axis,
    xOf,
    yOf,
    xTicks: indexTicks(span, shown, right - left).map(({ at, text }) => ({ at: xOf(at), text })),
    yTicks: values.map((value) => ({ at: yOf(value), text: tickText(value) })),
  };
}
