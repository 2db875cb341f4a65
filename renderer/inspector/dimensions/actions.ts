import {
  type Axis,
  indexOf,
  ORIGIN,
  type Picks,
  placingOf,
  positionOf,
  type Slicing,
} from "../../../app/protocol/slicing.ts";
import type { Shown } from "../../state/shown.ts";
import type { Inspection, InspectionStore } from "../inspection.ts";
import type { InspectorView } from "../views/view.ts";
import { viewFitting } from "../views/views.ts";
import { arrangePicks, moveDimension, slicingFor } from "./arrange.ts";

function focusedIndex({ slicing, selection }: Inspection): number[] {
  return indexOf(slicing, selection.focus);
}

/** Puts other dimensions on screen, so the view opens afresh. The focus keeps its element if that is still shown. */
function rearrange(store: InspectionStore, wanted: InspectorView, slicing: Slicing): void {
  const focus = positionOf(slicing, focusedIndex(store.getState())) ?? ORIGIN;
  store.setState({
    view: viewFitting(slicing, wanted),
    slicing,
    selection: { anchor: focus, focus },
    playing: false,
    viewStates: {},
  });
}

export function setView(store: InspectionStore, view: InspectorView, tensor: Shown): void {
  const before = store.getState();
  if (view === before.view) return;
  if (before.view.axes.row) store.setState({ lastPlacing: placingOf(before.slicing) });
  rearrange(store, view, slicingFor(view, tensor, store.getState(), focusedIndex(before)));
}

export function setAxis(store: InspectionStore, dimension: number, axis: Axis | undefined): void {
  const state = store.getState();
  rearrange(store, state.view, moveDimension(state, focusedIndex(state), dimension, axis));
}

export function setPicks(store: InspectionStore, picks: Picks): void {
  const state = store.getState();
  const slicing = arrangePicks(picks, state);
  const spansOf = (each: Slicing): string =>
    JSON.stringify(each.map((pick) => typeof pick === "object" && pick));
  if (spansOf(slicing) === spansOf(state.slicing)) store.setState({ slicing });
  else rearrange(store, state.view, slicing);
}

/** For a dimension that is off screen. */
export function setIndex(store: InspectionStore, dimension: number, index: number): void {
  store.setState(({ slicing }) => ({ slicing: slicing.with(dimension, index), scrubbed: dimension }));
}

/** The dimension that the keys step and play: the one last moved, or else the innermost that can be. */
export function scrubbedDimension({ shape, slicing, scrubbed }: Inspection): number | undefined {
  const free = [...shape.keys()].filter((each) => typeof slicing[each] === "number" && shape[each] > 1);
  return free.find((each) => each === scrubbed) ?? free.at(-1);
}

/** Goes round at the ends. */
export function stepIndex(store: InspectionStore, by: 1 | -1): void {
  const state = store.getState();
  const dimension = scrubbedDimension(state);
  if (dimension === undefined) return;
  const size = state.shape[dimension];
  setIndex(store, dimension, (focusedIndex(state)[dimension] + by + size) % size);
}

export function togglePlaying(store: InspectionStore, dimension = scrubbedDimension(store.getState())): void {
  store.setState((state) => ({
    scrubbed: dimension,
    playing: dimension !== undefined && (!state.playing || dimension !== scrubbedDimension(state)),
  }));
}
