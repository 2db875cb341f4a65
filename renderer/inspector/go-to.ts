import { ORIGIN, type Slicing, wholeSpan } from "../../app/protocol/slicing.ts";
import type { InspectionStore } from "./inspection.ts";

/** Selects an element of the whole tensor and brings it into view. A span that leaves it out becomes whole. */
export function goTo(store: InspectionStore, index: readonly number[]): void {
  const { shape, slicing: before, revealCount } = store.getState();
  const position = { ...ORIGIN };
  const slicing: Slicing = before.map((pick, dimension) => {
    if (typeof pick === "number") return index[dimension];
    const place = Math.abs(index[dimension] - pick.start) / Math.abs(pick.step);
    const isInside =
      Number.isInteger(place) && place < pick.count && pick.start + place * pick.step === index[dimension];
    position[pick.axis] = isInside ? place : index[dimension];
    return isInside ? pick : { ...pick, ...wholeSpan(shape[dimension]) };
  });
  store.setState({ slicing, selection: { anchor: position, focus: position }, revealCount: revealCount + 1 });
}
