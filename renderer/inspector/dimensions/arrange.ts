// Which dimension goes along which axis.
import {
  AXES,
  type Axis,
  type Picks,
  type Placing,
  placingOf,
  type Slicing,
  slicingOf,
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

/** The last two dimensions that have more than one index, unless the very last holds an image's channels. */
function usualPlane(shape: Shape): Placing {
  if (shape.length === 2) return { row: 0, column: 1 };
  const long = longDimensions(shape);
  if (long.length < 2) return { row: long.at(0) ?? shape.length - 1 };
  const [height, width, channels] = long.slice(-3).map((dimension) => shape[dimension]);
  const channelsLast = isChannelCount(channels) && Math.min(height, width) >= 16;
  const [row, column] = long.slice(channelsLast ? -3 : -2);
  return { row, column };
}

export function defaultSlicing(shape: Shape): Slicing {
  return slicingOf(shape, usualPlane(shape));
}

/** The slicing for another view, which keeps the element at `index` on screen. */
export function slicingFor(
  view: InspectorView,
  tensor: Shown,
  from: Inspection,
  index: readonly number[],
): Slicing {
  const { shape, slicing, lastPlacing } = from;
  const { layer = -1, ...plane } = lastPlacing;
  const others = longDimensions(shape)
    .filter((dimension) => dimension !== plane.row && dimension !== plane.column)
    .sort((a, b) => Number(a === layer) - Number(b === layer));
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

/** The same choices for a tensor of the same rank and other sizes. A span that reached an end still does. */
export function refit(slicing: Slicing, before: Shape, shape: Shape): Slicing {
  return slicing.map((pick, dimension) => {
    const size = shape[dimension];
    if (typeof pick === "number") return Math.min(pick, size - 1);
    const { start, count, step } = pick;
    if (step < 0) {
      const from = start === before[dimension] - 1 ? size - 1 : Math.min(start, size - 1);
      const stop = Math.min(Math.max(start + count * step, -1), from - 1);
      return { ...pick, start: from, count: Math.ceil((stop - from) / step) };
    }
    if (start >= size) return { ...pick, ...wholeSpan(size) };
    const remaining = Math.ceil((size - start) / step);
    return {
      ...pick,
      count: start + count * step >= before[dimension] ? remaining : Math.min(count, remaining),
    };
  });
}
