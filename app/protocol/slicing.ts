// How a tensor of any rank is laid on the screen.
import { mapViews } from "./view-geometry.ts";
import type { Operand } from "./view.ts";

/** A layer is one panel of a contact sheet, one channel of an image or one line of a plot. */
export const AXES = ["layer", "row", "column"] as const;
export type Axis = (typeof AXES)[number];

/** Evenly spaced indices of one dimension. The step may be negative. */
export interface Span {
  readonly start: number;
  readonly count: number;
  readonly step: number;
}

/** For each dimension, one index or a span of them, as between the brackets of `x[2, 1:5]`. */
export type Picks = readonly (number | Span)[];

/** Picks whose every span runs along an axis of its own. */
export type Slicing = readonly (number | (Span & { readonly axis: Axis }))[];

/** A place on each axis, counted from the start of its span. */
export type Position = Readonly<Record<Axis, number>>;

/** A box, by two opposite corners. The keyboard moves the focus. */
export interface Selection {
  readonly anchor: Position;
  readonly focus: Position;
}

export const ORIGIN: Position = { layer: 0, row: 0, column: 0 };

export function byAxis(value: (axis: Axis) => number): Position {
  return { layer: value("layer"), row: value("row"), column: value("column") };
}

export function wholeSpan(size: number): Span {
  return { start: 0, count: size, step: 1 };
}

/** The dimension that runs along an axis, or -1. */
export function dimensionAlong(slicing: Slicing, axis: Axis): number {
  return slicing.findIndex((pick) => typeof pick !== "number" && pick.axis === axis);
}

/** The indices along an axis, if a dimension runs along it. */
export function spanAlong(slicing: Slicing, axis: Axis): Span | undefined {
  return slicing.filter((pick) => typeof pick !== "number").find((span) => span.axis === axis);
}

/** How many places each axis has. One that no dimension runs along has 1. */
export function sizeOf(slicing: Slicing): Position {
  return byAxis((axis) => spanAlong(slicing, axis)?.count ?? 1);
}

/** The dimension that runs along each axis. */
export type Placing = Partial<Record<Axis, number>>;

export function placingOf(slicing: Slicing): Placing {
  return Object.fromEntries(
    slicing.flatMap((pick, dimension) => (typeof pick === "number" ? [] : [[pick.axis, dimension]])),
  );
}

/** Lays dimensions along axes. One that has a span in `before` keeps it, and the rest are fixed at `index`. */
export function slicingOf(
  shape: readonly number[],
  placing: Placing,
  index: readonly number[] = shape.map(() => 0),
  before: Picks = index,
): Slicing {
  return before.map((pick, dimension) => {
    const axis = AXES.find((each) => placing[each] === dimension);
    if (!axis) return index[dimension];
    return { ...(typeof pick === "number" ? wholeSpan(shape[dimension]) : pick), axis };
  });
}

/** The part that the picks name, with a dimension for each span. */
export function partOf(operand: Operand, picks: Picks): Operand {
  return mapViews(operand, (view) => ({
    ...view,
    offset: picks.reduce<number>(
      (offset, pick, dimension) =>
        offset + (typeof pick === "number" ? pick : pick.start) * view.strides[dimension],
      view.offset,
    ),
    shape: picks.flatMap((pick) => (typeof pick === "number" ? [] : pick.count)),
    strides: picks.flatMap((pick, dimension) =>
      typeof pick === "number" ? [] : pick.step * view.strides[dimension],
    ),
  }));
}

/** What is on screen, as layers by rows by columns. An axis that no dimension runs along has size 1. */
export function stackOf(operand: Operand, slicing: Slicing): Operand {
  const kept = slicing.flatMap((pick) => (typeof pick === "number" ? [] : pick.axis));
  const order = AXES.map((axis) => kept.indexOf(axis));
  return mapViews(partOf(operand, slicing), (part) => ({
    ...part,
    shape: order.map((dimension) => part.shape[dimension] ?? 1),
    strides: order.map((dimension) => part.strides[dimension] ?? 0),
  }));
}

/** The index in the whole tensor of a position. */
export function indexOf(slicing: Slicing, position: Position): number[] {
  return slicing.map((pick) =>
    typeof pick === "number" ? pick : pick.start + pick.step * position[pick.axis],
  );
}

/** Where an index falls in a span, if it does. */
export function placeIn({ start, count, step }: Span, index: number): number | undefined {
  const place = (index - start) / step;
  return Number.isInteger(place) && place >= 0 && place < count ? Math.abs(place) : undefined;
}

/** Where an index of the whole tensor falls on each axis, unless a span leaves it out. */
export function positionOf(slicing: Slicing, index: readonly number[]): Position | undefined {
  const position = { ...ORIGIN };
  for (const [dimension, pick] of slicing.entries()) {
    if (typeof pick === "number") continue;
    const place = placeIn(pick, index[dimension]);
    if (place === undefined) return undefined;
    position[pick.axis] = place;
  }
  return position;
}

/** The corner of a selection that is nearest the origin, and its size along each axis. */
export function boxOf({ anchor, focus }: Selection): { first: Position; size: Position } {
  return {
    first: byAxis((axis) => Math.min(anchor[axis], focus[axis])),
    size: byAxis((axis) => Math.abs(anchor[axis] - focus[axis]) + 1),
  };
}

export function isSelected(selection: Selection, position: Position, axes: readonly Axis[] = AXES): boolean {
  const { first, size } = boxOf(selection);
  return axes.every((axis) => position[axis] >= first[axis] && position[axis] < first[axis] + size[axis]);
}

/** The slicing that shows only a selection. A span of one becomes an index. */
export function selectedSlicing(slicing: Slicing, selection: Selection): Slicing {
  const { first, size } = boxOf(selection);
  const starts = indexOf(slicing, first);
  return slicing.map((pick, dimension) =>
    typeof pick === "number" || size[pick.axis] === 1
      ? starts[dimension]
      : { ...pick, start: starts[dimension], count: size[pick.axis] },
  );
}

function spanText({ start, count, step }: Span, size: number): string {
  if (count === 0) return size === 0 ? ":" : "0:0";
  const last = start + (count - 1) * step;
  const from = start === (step > 0 ? 0 : size - 1) ? "" : start;
  const to = last + step < 0 || last + step >= size ? "" : last + Math.sign(step);
  return `${from}:${to}${step === 1 ? "" : `:${step}`}`;
}

/** Picks as a cell writes them between brackets: "2, :, 1:5". */
export function picksText(picks: Picks, shape: readonly number[]): string {
  return picks
    .map((pick, dimension) => (typeof pick === "number" ? pick : spanText(pick, shape[dimension])))
    .join(", ");
}
