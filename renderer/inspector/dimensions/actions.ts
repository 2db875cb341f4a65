import {
  type Axis,
  indexOf,
  ORIGIN,
  type Picks,
  placingOf,
  positionOf,
  sizeOf,
  type Slicing,
} from "../../../app/protocol/slicing.ts";
import type { Shown } from "../../state/shown.ts";
import type { Inspection, InspectionStore } from "../inspection.ts";
import { reductionsOf } from "../reduction/reductions.ts";
import type { InspectorView } from "../views/view.ts";
import { viewFitting } from "../views/views.ts";
import { arrangePicks, freeDimensions, moveDimension, slicingFor } from "./arrange.ts";

export function focusedIndex({ slicing, selection }: Inspection): number[] {
  return indexOf(slicing, selection.focus);
}

/** Puts other dimensions on screen, so the view opens afresh. The focus keeps its element if that is still shown. */
export function rearrange(
  store: InspectionStore,
  wanted: InspectorView,
  slicing: Slicing,
  change?: Partial<Inspection>,
): void {
  const focus = positionOf(slicing, focusedIndex(store.getState())) ?? ORIGIN;
  store.setState({
    view: viewFitting(slicing, wanted),
    slicing,
    selection: { anchor: focus, focus },
    playing: false,
    viewStates: {},
    ...change,
  });
}

export function setView(store: InspectionStore, view: InspectorView, tensor: Shown): void {
  const before = store.getState();
  if (view === before.view) return;
  if (before.view.axes.row) store.setState({ lastPlacing: placingOf(before.slicing) });
  rearrange(store, view, slicingFor(view, tensor, store.getState(), focusedIndex(before)));
  const { slicing, selection } = store.getState();
  const focus = view.firstFocus?.(sizeOf(slicing), selection.focus);
  if (focus) store.setState({ selection: { anchor: focus, focus } });
}

export function setAxis(store: InspectionStore, dimension: number, axis: Axis | undefined): void {
  const state = store.getState();
  const reductions = state.reductions?.filter((each) => each.dimension !== dimension);
  if (!axis && typeof state.slicing[dimension] === "number") store.setState({ reductions });
  else
    rearrange(store, state.view, moveDimension(state, focusedIndex(state), dimension, axis), { reductions });
}

/** A reduced dimension is reduced over the span that it is given, and no longer if it is given an index. */
export function setPicks(store: InspectionStore, picks: Picks): void {
  const state = store.getState();
  const reductions = reductionsOf(state).flatMap((each) => {
    const span = picks[each.dimension];
    return typeof span === "number" ? [] : { ...each, span };
  });
  const shown = picks.map((pick, dimension) =>
    reductions.some((each) => each.dimension === dimension) ? state.slicing[dimension] : pick,
  );
  const slicing = arrangePicks(shown, state);
  const spansOf = (each: Slicing): string =>
    JSON.stringify(each.map((pick) => typeof pick === "object" && pick));
  if (spansOf(slicing) === spansOf(state.slicing)) store.setState({ slicing, reductions });
  else rearrange(store, state.view, slicing, { reductions });
}

/** For a dimension that is off screen. */
export function setIndex(store: InspectionStore, dimension: number, index: number): void {
  store.setState(({ slicing }) => ({ slicing: slicing.with(dimension, index), scrubbed: dimension }));
}

/** The dimension that the keys step and play: the one last moved, or else the nearest to those on screen. */
export function scrubbedDimension(state: Inspection): number | undefined {
  const free = freeDimensions(state, placingOf(state.slicing));
  return free.find((each) => each === state.scrubbed) ?? free.at(-1);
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
