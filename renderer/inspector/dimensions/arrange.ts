// Which dimension goes along which axis.
import { type Axis, type Picks, type Slicing, spanAlong, wholeSpan } from "../../../app/protocol/slicing.ts";
import type { Inspection, Mode } from "../inspection.ts";

type Shape = readonly number[];
type Arrangement = Pick<Inspection, "mode" | "shape" | "slicing" | "beforeLine">;
type Placing = Partial<Record<Axis, number>>;

/** The axes of each mode, in the order of the dimensions that usually run along them. */
export const MODE_AXES: Readonly<Record<Mode, readonly Axis[]>> = {
  grid: ["row", "column"],
  sheet: ["layer", "row", "column"],
  image: ["layer", "row", "column"],
  line: ["layer", "column"],
};

/** A tall matrix with no more columns than this plots as a line for each. */
const FEW_LINES = 8;

/** Grey, RGB or RGBA. */
export const isChannelCount = (count: number): boolean => count === 1 || count === 3 || count === 4;

function longDimensions(shape: Shape): number[] {
  return [...shape.keys()].filter((dimension) => shape[dimension] > 1);
}

function placingOf(slicing: Slicing): Placing {
  return Object.fromEntries(
    slicing.flatMap((pick, dimension) => (typeof pick === "number" ? [] : [[pick.axis, dimension]])),
  );
}

/** Keeps the span of a dimension that stays on screen. One that leaves it is fixed at `index`. */
function place(shape: Shape, before: Picks, index: readonly number[], placing: Placing): Slicing {
  return before.map((pick, dimension) => {
    const axis = (Object.keys(placing) as Axis[]).find((each) => placing[each] === dimension);
    if (!axis) return index[dimension];
    return { ...(typeof pick === "number" ? wholeSpan(shape[dimension]) : pick), axis };
  });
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
  const zeros = shape.map(() => 0);
  return place(shape, zeros, zeros, usualPlane(shape));
}

function placingFor(mode: Mode, shape: Shape, plane: Placing, layer: number, isTable: boolean): Placing {
  const { row = -1, column = -1 } = plane;
  const others = longDimensions(shape).filter((dimension) => dimension !== row && dimension !== column);
  const spare = others.includes(layer) ? [...others, layer] : others;
  switch (mode) {
    case "grid":
      return plane;
    case "sheet":
      return { ...plane, layer: spare.at(-1) };
    case "image":
      return { ...plane, layer: spare.findLast((dimension) => isChannelCount(shape[dimension])) };
    case "line":
      if (row < 0 || column < 0) return { column: Math.max(row, column) };
      return isTable || (shape[column] <= FEW_LINES && shape[row] > shape[column])
        ? { layer: column, column: row }
        : { column };
  }
}

/** The slicing for another mode, which keeps the element at `index` on screen. */
export function slicingFor(
  mode: Mode,
  from: Arrangement,
  index: readonly number[],
  isTable: boolean,
): Slicing {
  const { shape, slicing } = from;
  const { layer = -1, ...plane } = placingOf(from.mode === "line" ? from.beforeLine! : slicing);
  const placed = place(shape, slicing, index, placingFor(mode, shape, plane, layer, isTable));
  // Two of three channels are no image.
  return placed.map((pick, dimension) =>
    mode === "image" && typeof pick !== "number" && pick.axis === "layer" && !isChannelCount(pick.count)
      ? { ...pick, ...wholeSpan(shape[dimension]) }
      : pick,
  );
}

/** Puts a dimension along an axis, or takes it off the screen. The one that was there takes its old part. */
export function moveDimension(
  { shape, slicing }: Arrangement,
  index: readonly number[],
  dimension: number,
  axis: Axis | undefined,
): Slicing {
  const placing = placingOf(slicing);
  const before = slicing[dimension];
  if (typeof before !== "number") placing[before.axis] = axis && placing[axis];
  if (axis) placing[axis] = dimension;
  return place(shape, slicing, index, placing);
}

/** Lays typed picks on the screen. Spans that it has no axis for, the leading ones, become indices. */
export function arrangePicks(picks: Picks, from: Arrangement): Slicing {
  const counts = picks.map((pick) => (typeof pick === "number" ? 0 : pick.count));
  const spans = [...counts.keys()].filter((dimension) => counts[dimension] > 0);
  const wanted = spans.length > 2 ? longDimensions(counts) : spans;
  const axes: readonly Axis[] =
    from.mode === "line" ? MODE_AXES.line : wanted.length === 1 ? ["row"] : MODE_AXES.sheet;
  const shown = wanted.slice(-axes.length);
  const keepsAxes = picks.every((pick, dimension) => typeof pick === typeof from.slicing[dimension]);
  const placing = keepsAxes
    ? placingOf(from.slicing)
    : Object.fromEntries(shown.map((dimension, order) => [axes.at(order - shown.length)!, dimension]));
  const starts = picks.map((pick) => (typeof pick === "number" ? pick : pick.start));
  return place(from.shape, picks, starts, placing);
}

/** The wanted mode if it can draw the slicing, and otherwise the plainest that can. */
export function modeFitting(slicing: Slicing, wanted: Mode): Mode {
  const layerCount = spanAlong(slicing, "layer")?.count;
  if (wanted === "line" || (wanted === "image" && isChannelCount(layerCount ?? 1))) return wanted;
  return layerCount === undefined ? "grid" : "sheet";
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
