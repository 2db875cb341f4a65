import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import { ticksOf } from "../../../app/drawing/ticks.ts";
import { type Range, type ValueAxis, valueAxis } from "../../../app/drawing/value-axis.ts";
import { visible } from "../../../app/protocol/plain-text.ts";
import { tickText } from "../../../app/text/numbers.ts";
import type { Size } from "../../ui/use-inner-size.ts";
import type { LineWindow } from "./line-window.ts";
import type { Trace } from "./use-traces.ts";
import { type PlotTick, type XAxis, xTicks, xTitleOf } from "./x-axis.ts";

export type PlotScale = Pick<ColourScale, "kind" | "linearWithin" | "low" | "high">;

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
  /** Either may be empty. */
  readonly xTitle: string;
  readonly yTitle: string;
}

export const LABEL_SIZE = 10.5;
/** The labels are monospaced. */
const CHARACTER_WIDTH = 0.6 * LABEL_SIZE;
const MARGINS = { top: 6, right: 14, bottom: 22 };
export const TITLE_PIXELS = 13;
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
export function valueRangeIn(trace: Trace, shown: LineWindow, scale: PlotScale): Range {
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

export function plotLayout(
  size: Size,
  x: XAxis,
  shown: LineWindow,
  range: Range,
  scale: PlotScale,
): PlotLayout {
  const axis = valueAxis(range, scale.kind, scale.linearWithin);
  const [xTitle, yTitle] = [xTitleOf(x), visible(x.axes.labels?.units ?? "")];
  const bottom = size.height - MARGINS.bottom - (xTitle ? TITLE_PIXELS : 0);
  const [top, right] = [MARGINS.top, size.width - MARGINS.right];
  const values = ticksOf(axis, Math.max(4, (bottom - top) / 44));
  // At least this wide, so that the plot holds still while most labels change.
  const left =
    Math.ceil(Math.max(6, ...values.map((value) => tickText(value).length)) * CHARACTER_WIDTH) +
    14 +
    (yTitle ? TITLE_PIXELS : 0);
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
    xTicks: xTicks(x, shown, (right - left) / CHARACTER_WIDTH).map(({ at, text }) => ({ at: xOf(at), text })),
    yTicks: values.map((value) => ({ at: yOf(value), text: tickText(value) })),
    xTitle,
    yTitle,
  };
}
