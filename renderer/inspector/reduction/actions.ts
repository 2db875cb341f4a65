import {
  AXES,
  indexOf,
  type Placing,
  placingOf,
  positionOf,
  ORIGIN,
  selectedSlicing,
  slicingOf,
  type Span,
  wholeSpan,
} from "../../../app/protocol/slicing.ts";
import { focusedIndex, rearrange } from "../dimensions/actions.ts";
import { freeDimensions } from "../dimensions/arrange.ts";
import type { Inspection, InspectionStore } from "../inspection.ts";
import { viewFitting, VIEWS } from "../views/views.ts";
import { type Kind, reductionsOf } from "./reductions.ts";

/** Another dimension takes the axis that one leaves. If there is none and only one is left, it becomes a line. */
function without(state: Inspection, dimension: number): Pick<Inspection, "view"> & { placing: Placing } {
  const { view } = state;
  const placing = placingOf(state.slicing);
  const axis = AXES.find((each) => placing[each] === dimension)!;
  const spare = axis === "layer" ? undefined : freeDimensions(state, placing).at(-1);
  if (spare !== undefined) return { view, placing: { ...placing, [axis]: spare } };
  const left = Object.values(placing).filter((each) => each !== dimension);
  if (left.length === 0) return { view: VIEWS[0], placing: {} };
  if (left.length === 1) return { view: VIEWS.find(({ axes }) => !axes.row)!, placing: { column: left[0] } };
  return { view, placing: { ...placing, [axis]: placing.layer, layer: undefined } };
}

/** A dimension on screen is reduced over what is selected of it, or else over all that is shown. */
export function reduceDimension(store: InspectionStore, dimension: number, kind: Kind): void {
  const state = store.getState();
  const { shape, slicing: before, selection } = state;
  const earlier = reductionsOf(state);
  const shown = [selectedSlicing(before, selection)[dimension], before[dimension]].find(
    (pick) => typeof pick !== "number",
  );
  const { start, count, step } =
    shown ?? earlier.find((each) => each.dimension === dimension)?.span ?? wholeSpan(shape[dimension]);
  const added = { dimension, kind, span: { start, count, step }, size: shape[dimension] };
  const change = {
    reductions: [...earlier.filter((each) => each.dimension !== dimension), added],
    unreduced: earlier.length > 0 ? state.unreduced : { view: state.view, placing: placingOf(before) },
    playing: false,
  };
  if (!shown) return store.setState(change);

  const { view, placing } = without(state, dimension);
  const slicing = slicingOf(shape, placing, focusedIndex(state), before);
  // What is selected of the other dimensions stays so, to be reduced next.
  const [anchor, focus] = [selection.anchor, selection.focus].map(
    (position) => positionOf(slicing, indexOf(before, position)) ?? ORIGIN,
  );
  store.setState({
    ...change,
    view: viewFitting(slicing, view),
    slicing,
    selection: { anchor, focus },
    viewStates: {},
    ...(state.view.axes.row && { lastPlacing: placingOf(before) }),
  });
}

export function setReducedSpan(store: InspectionStore, dimension: number, span: Span): void {
  store.setState((state) => ({
    reductions: reductionsOf(state).map((each) => (each.dimension === dimension ? { ...each, span } : each)),
  }));
}

/** Brings back the view and the axes from before the first reduction. */
export function stopReducing(store: InspectionStore): void {
  const state = store.getState();
  const { view, placing } = state.unreduced!;
  const reductions = undefined;
  if (JSON.stringify(placing) === JSON.stringify(placingOf(state.slicing))) store.setState({ reductions });
  else
    rearrange(store, view, slicingOf(state.shape, placing, focusedIndex(state), state.slicing), {
      reductions,
    });
}
