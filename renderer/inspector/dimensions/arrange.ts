// Which dimension goes along which axis.
import {
  AXES,
  type Axis,
  type Picks,
  type Placing,
  placingOf,
  type Slicing,
  slicingOf,
  type Span,
  wholeSpan,
} from "../../../app/protocol/slicing.ts";
import type { Shown } from "../../state/shown.ts";
import type { Inspection } from "../inspection.ts";
import type { InspectorView } from "../views/view.ts";

type Shape = readonly number[];

/** Grey, RGB or RGBA. */
export const isChannelCount = (count: number): boolean => count === 1 || count === 3 || count === 4;

/** The dimensions that have more than one index. */
export function longDimensions(shape: Shape): number[] {
  return [...shape.keys()].filter((dimension) => shape[dimension] > 1);
}

/** The long dimensions that are neither placed nor reduced. The last is the nearest to those that are placed. */
export function freeDimensions(state: Pick<Inspection, "shape" | "reductions">, placing: Placing): number[] {
  const placed = AXES.flatMap((axis) => placing[axis] ?? []);
  const distance = (dimension: number): number =>
    Math.min(state.shape.length, ...placed.map((each) => Math.abs(each - dimension)));
  return longDimensions(state.shape)
    .filter(
      (each) => !placed.includes(each) && !state.reductions?.some(({ dimension }) => dimension === each),
    )
    .sort((a, b) => distance(b) - distance(a));
}

/** The rows and columns that were last on screen, with others in place of any that have been reduced since. */
function lastPlane(from: Inspection): Placing {
  const { layer: _layer, ...plane } = from.lastPlacing;
  for (const axis of ["row", "column"] as const)
    if (from.reductions?.some(({ dimension }) => dimension === plane[axis]))
      plane[axis] = freeDimensions(from, plane).at(-1);
  return plane;
}

/** The slicing for another view, which keeps the element at `index` on screen. */
export function slicingFor(
  view: InspectorView,
  tensor: Shown,
  from: Inspection,
  index: readonly number[],
): Slicing {
  const { shape, slicing, lastPlacing } = from;
  const [plane, layer] = [lastPlane(from), lastPlacing.layer];
  const others = freeDimensions(from, plane).sort((a, b) => Number(a === layer) - Number(b === layer));
  // A span of layers that the view cannot draw, such as two of three channels, becomes whole.
  return slicingOf(shape, view.place({ tensor, plane, others }), index, slicing).map((pick, dimension) =>
    typeof pick !== "number" && pick.axis === "layer" && !view.canDraw(pick.count)
      ? { ...pick, ...wholeSpan(shape[dimension]) }
      : pick,
  );
}

/** Puts a dimension along an axis, or takes it off the screen. The dimension that was there trades places with it. */
export function moveDimension(
  { shape, slicing }: Inspection,
  index: readonly number[],
  dimension: number,
  axis: Axis | undefined,
): Slicing {
  const placing = placingOf(slicing);
  const before = slicing[dimension];
  if (typeof before !== "number") placing[before.axis] = axis && placing[axis];
  if (axis) placing[axis] = dimension;
  return slicingOf(shape, placing, index, slicing);
}

/** Lays typed picks on the screen. Spans that it has no axis for, the leading ones, become indices. */
export function arrangePicks(picks: Picks, from: Inspection): Slicing {
  const counts = picks.map((pick) => (typeof pick === "number" ? 0 : pick.count));
  const spans = [...counts.keys()].filter((dimension) => counts[dimension] > 0);
  const wanted = spans.length > 2 ? longDimensions(counts) : spans;
  const offered = AXES.filter((axis) => from.view.axes[axis]);
  const axes: readonly Axis[] = wanted.length === 1 && offered.includes("row") ? ["row"] : offered;
  const shown = wanted.slice(-axes.length);
  const keepsAxes = picks.every((pick, dimension) => typeof pick === typeof from.slicing[dimension]);
  const placing = keepsAxes
    ? placingOf(from.slicing)
    : Object.fromEntries(shown.map((dimension, order) => [axes.at(order - shown.length)!, dimension]));
  const starts = picks.map((pick) => (typeof pick === "number" ? pick : pick.start));
  return slicingOf(from.shape, placing, starts, picks);
}

/** The span for a dimension that had size `before`. If it reached an end, it still does. */
export function refitSpan({ start, count, step }: Span, before: number, size: number): Span {
  if (step < 0) {
    const from = start === before - 1 ? size - 1 : Math.min(start, size - 1);
    const stop = Math.min(Math.max(start + count * step, -1), from - 1);
    return { start: from, count: Math.ceil((stop - from) / step), step };
  }
  if (start >= size) return wholeSpan(size);
  const remaining = Math.ceil((size - start) / step);
  return { start, count: start + count * step >= before ? remaining : Math.min(count, remaining), step };
}

/** The same choices for a tensor of the same rank and other sizes. */
export function refit(slicing: Slicing, before: Shape, shape: Shape): Slicing {
  return slicing.map((pick, dimension) =>
    typeof pick === "number"
      ? Math.min(pick, shape[dimension] - 1)
      : { ...pick, ...refitSpan(pick, before[dimension], shape[dimension]) },
  );
}
