// When the selection is plotted along a dimension that is off screen, and which.
import { type DOMAttributes, useEffect, useRef } from "react";
import { placingOf, selectedSlicing, wholeSpan } from "../../../app/protocol/slicing.ts";
import { freeDimensions } from "../dimensions/arrange.ts";
import type { Inspection, InspectionStore } from "../inspection.ts";
import { dimensionsLeft, type Projection, projectionOf } from "../reduction/reductions.ts";

/** A click plots nothing along a dimension that is shorter, such as a picture's channels. */
const FEWEST_POINTS = 5;
/** The plot makes the picture smaller, which must not happen between the two clicks of a double click. */
const DOUBLE_CLICK_MILLISECONDS = 300;

/** One choice for the window: once the user has closed a plot, clicks open none until they ask for one again. */
let opensOnClick = true;

const offScreen = (state: Inspection): number[] => freeDimensions(state, placingOf(state.slicing));

export function probedDimension(state: Inspection): number | undefined {
  return offScreen(state).find((each) => each === state.probed);
}

export function setProbed(store: InspectionStore, probed: number | undefined): void {
  opensOnClick = probed !== undefined;
  store.setState({ probed });
}

/** Along the dimension that is farthest from those on screen, which for a series of volumes is time. */
function openProbe(store: InspectionStore): void {
  const state = store.getState();
  const probed = offScreen(state).find((each) => state.shape[each] >= FEWEST_POINTS);
  if (opensOnClick && probed !== undefined && probedDimension(state) === undefined)
    store.setState({ probed });
}

/** For the element round the pictures. A drag that selects a region ends in a click too. */
export function useProbeOnClick(store: InspectionStore): DOMAttributes<HTMLElement> {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return {
    onPointerDown: () => clearTimeout(timer.current),
    onClick: ({ target, detail }) => {
      if (detail === 1 && (target as Element).closest("[role=grid]"))
        timer.current = setTimeout(() => openProbe(store), DOUBLE_CLICK_MILLISECONDS);
    },
  };
}

/** What the picture shows at the selection, for each index of a dimension. A region gives its mean. */
export function probeOf(state: Inspection, dimension: number): Projection {
  const { picks, steps, skipsNaN } = projectionOf(state, selectedSlicing(state.slicing, state.selection));
  const region = dimensionsLeft(picks, steps);
  return {
    picks: picks.with(dimension, wholeSpan(state.shape[dimension])),
    steps: region.length > 0 ? [...steps, { kind: "mean", dimensions: region }] : steps,
    skipsNaN,
  };
}
