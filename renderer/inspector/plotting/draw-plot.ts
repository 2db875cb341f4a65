import type { Marks } from "../../../app/drawing/colour-maps.ts";
import { seriesColour } from "../../../app/drawing/marks.ts";
import { themeValue } from "../../ui/theme.ts";
import { NON_FINITE } from "../non-finite.ts";
import { binsIn, LABEL_SIZE, type PlotLayout, TITLE_PIXELS } from "./plot-layout.ts";
import type { Trace } from "./use-traces.ts";

type Context = CanvasRenderingContext2D;

/** With this many CSS pixels each, elements are joined by a line, and then also drawn as dots. */
const LINE_SPACING = 1;
const DOT_SPACING = 7;
const THICKNESS = 1.5;
/** The least height of an envelope, which is enough to cover a whole row of pixels wherever it lies. */
const ENVELOPE_THICKNESS = 2;
const MARK_SIZE = 8;

function drawAxes(context: Context, layout: PlotLayout): void {
  const { left, right, top, bottom, xTicks, yTicks, xTitle, yTitle } = layout;
  context.fillStyle = themeValue("line");
  for (const { at } of yTicks) context.fillRect(left, Math.floor(at), right - left, 1);
  context.fillStyle = themeValue("line-strong");
  context.fillRect(left - 1, top, 1, bottom - top);
  context.fillRect(left - 1, bottom, right - left + 1, 1);
  for (const { at } of xTicks) context.fillRect(Math.floor(at), bottom, 1, 4);

  context.font = `${LABEL_SIZE}px ${themeValue("mono")}`;
  context.fillStyle = themeValue("muted");
  context.textBaseline = "middle";
  context.textAlign = "right";
  let below = Infinity;
  for (const { at, text } of yTicks) {
    if (below - at < LABEL_SIZE) continue;
    context.fillText(text, left - 7, at);
    below = at;
  }
  context.textAlign = "center";
  for (const { at, text } of xTicks) {
    context.fillText(text, Math.min(at, right + 12 - context.measureText(text).width / 2), bottom + 13);
  }
  context.fillStyle = themeValue("faint");
  context.fillText(xTitle, (left + right) / 2, bottom + 13 + TITLE_PIXELS, right - left);
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText(yTitle, -(top + bottom) / 2, TITLE_PIXELS, bottom - top);
  context.restore();
}

/** Joins elements, and leaves a gap at one that has no place on the axis. */
function drawPoints(context: Context, layout: PlotLayout, trace: Trace, line: number): void {
  const { min, shape } = trace.overview;
  const values = min.subarray(line * shape[2], (line + 1) * shape[2]);
  const isPlaced = (bin: number): boolean => values[bin] > (layout.axis.kind === "log" ? 0 : -Infinity);
  const hasDots = layout.xOf(1) - layout.xOf(0) >= DOT_SPACING;
  const [first, after] = binsIn(trace, layout.shown);
  const [path, dots] = [new Path2D(), new Path2D()];
  for (let bin = first - 1; bin <= after; bin++) {
    if (!isPlaced(bin)) continue;
    const [x, y] = [layout.xOf(trace.start + bin + 0.5), layout.yOf(values[bin])];
    if (isPlaced(bin - 1)) path.lineTo(x, y);
    else path.moveTo(x, y);
    if (!hasDots && (isPlaced(bin - 1) || isPlaced(bin + 1))) continue;
    dots.moveTo(x, y);
    dots.arc(x, y, 2.5, 0, 2 * Math.PI);
  }
  context.stroke(path);
  context.fill(dots);
}

/** Calls back for each run of bins that starts in one column of device pixels, with its edges in CSS pixels. */
function eachColumn(
  layout: PlotLayout,
  trace: Trace,
  visit: (from: number, to: number, x: number, width: number) => void,
): void {
  const [first, after] = binsIn(trace, layout.shown);
  const last = layout.right * devicePixelRatio - 1;
  const pixelOf = (bin: number): number =>
    Math.min(
      last,
      Math.floor(
        layout.xOf(Math.max(layout.shown.start, trace.start + bin * trace.binSize)) * devicePixelRatio,
      ),
    );
  for (let from = first, to = first; from < after; from = to) {
    const pixel = pixelOf(from);
    while (to < after && pixelOf(to) === pixel) to++;
    visit(from, to, pixel / devicePixelRatio, Math.max(1, pixelOf(to) - pixel) / devicePixelRatio);
  }
}

/** Fills each column from its least element to its greatest, and on to the column before, so that a jump is joined. */
function drawEnvelope(context: Context, layout: PlotLayout, trace: Trace, line: number): void {
  const { min, max, shape } = trace.overview;
  let [topBefore, bottomBefore] = [-Infinity, Infinity];
  eachColumn(layout, trace, (from, to, x, width) => {
    let [low, high] = [Infinity, -Infinity];
    for (let bin = line * shape[2] + from; bin < line * shape[2] + to; bin++) {
      if (min[bin] < low) low = min[bin];
      if (max[bin] > high) high = max[bin];
    }
    const [top, bottom] = low <= high ? [layout.yOf(high), layout.yOf(low)] : [-Infinity, Infinity];
    const y = Math.min(top, bottomBefore);
    if (low <= high)
      context.fillRect(
        x,
        y - ENVELOPE_THICKNESS / 2,
        width,
        Math.max(bottom, topBefore) - y + ENVELOPE_THICKNESS,
      );
    [topBefore, bottomBefore] = [top, bottom];
  });
}

/** A faint rule and a solid mark wherever any line holds an element that has no place on the axis. */
function drawMarks(context: Context, layout: PlotLayout, trace: Trace, colours: Marks): void {
  const { min, flags, shape } = trace.overview;
  const draw = (colour: string, value: number, middle: number, width: number): void => {
    context.fillStyle = colour;
    context.globalAlpha = value === 0 ? 0 : 0.45;
    context.fillRect(middle - width / 2, layout.top, width, layout.bottom - layout.top);
    context.globalAlpha = 1;
    const [x, y] = [middle - MARK_SIZE / 2, layout.yOf(value) - MARK_SIZE / 2];
    context.fillRect(x, y, MARK_SIZE, MARK_SIZE);
  };
  eachColumn(layout, trace, (from, to, x, width) => {
    let [found, least] = [0, Infinity];
    for (let line = 0; line < shape[0]; line++) {
      for (let bin = line * shape[2] + from; bin < line * shape[2] + to; bin++) {
        found |= flags[bin];
        if (min[bin] < least) least = min[bin];
      }
    }
    const middle = width > 2 ? layout.xOf(trace.start + (from + 0.5) * trace.binSize) : x + width / 2;
    if (layout.axis.kind === "log" && least <= 0) draw(colours.nonPositive, 0, middle, 0);
    for (const { mark, flag, value } of NON_FINITE.toReversed()) {
      if (found & flag) draw(colours[mark], value, middle, Math.min(width, 2));
    }
  });
}

export function drawPlot(context: Context, layout: PlotLayout, trace: Trace, colours: Marks): void {
  const { left, right, top, bottom, xOf } = layout;
  drawAxes(context, layout);
  context.beginPath();
  context.rect(left, top, right - left + MARK_SIZE / 2, bottom - top);
  context.clip();
  context.lineWidth = THICKNESS;
  context.lineJoin = "bevel";
  const [lineCount] = trace.overview.shape;
  const hasPoints = trace.binSize === 1 && xOf(1) - xOf(0) >= LINE_SPACING;
  // Envelopes are solid, and would hide one another.
  context.globalAlpha = lineCount > 1 && !hasPoints ? 0.7 : 1;
  for (let line = 0; line < lineCount; line++) {
    context.fillStyle = context.strokeStyle = seriesColour(line);
    (hasPoints ? drawPoints : drawEnvelope)(context, layout, trace, line);
  }
  drawMarks(context, layout, trace, colours);
}
