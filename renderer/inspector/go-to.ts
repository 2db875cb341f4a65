import { ORIGIN, type Position, type Slicing, type Span, wholeSpan } from "../../app/protocol/slicing.ts";
import type { InspectionStore } from "./inspection.ts";

function placeIn({ start, count, step }: Span, index: number): number | undefined {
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

/** Selects an element of the whole tensor and brings it into view. A span that leaves it out becomes whole. */
export function goTo(store: InspectionStore, index: readonly number[]): void {
  const { shape, slicing: before, revealCount } = store.getState();
  const slicing: Slicing = before.map((pick, dimension) => {
    if (typeof pick === "number") return index[dimension];
    return placeIn(pick, index[dimension]) === undefined ? { ...pick, ...wholeSpan(shape[dimension]) } : pick;
  });
  const focus = positionOf(slicing, index)!;
  store.setState({
    slicing,
    selection: { anchor: focus, focus },
    revealCount: revealCount + 1,
    playing: false,
  });
}
