import { type Axis, indexOf, ORIGIN, type Picks, type Slicing } from "../../../app/protocol/slicing.ts";
import { positionOf } from "../go-to.ts";
import type { Inspection, InspectionStore, Mode } from "../inspection.ts";
import { arrangePicks, modeFitting, moveDimension, slicingFor } from "./arrange.ts";

function focusedIndex({ slicing, selection }: Inspection): number[] {
  return indexOf(slicing, selection.focus);
}

/** Other dimensions are on screen, so the picture opens afresh. The focused element stays so if it is there. */
function rearrange(store: InspectionStore, wanted: Mode, slicing: Slicing): void {
  const focus = positionOf(slicing, focusedIndex(store.getState())) ?? ORIGIN;
  store.setState({
    mode: modeFitting(slicing, wanted),
    slicing,
    selection: { anchor: focus, focus },
    playing: false,
    camera: undefined,
    lineWindow: undefined,
  });
}

export function setMode(store: InspectionStore, mode: Mode, isTable: boolean): void {
  const state = store.getState();
  if (mode === state.mode) return;
  if (mode === "line") store.setState({ beforeLine: state.slicing });
  rearrange(store, mode, slicingFor(mode, state, focusedIndex(state), isTable));
}

export function setAxis(store: InspectionStore, dimension: number, axis: Axis | undefined): void {
  const state = store.getState();
  rearrange(store, state.mode, moveDimension(state, focusedIndex(state), dimension, axis));
}

export function setPicks(store: InspectionStore, picks: Picks): void {
  const state = store.getState();
  const slicing = arrangePicks(picks, state);
  const spansOf = (each: Slicing): string =>
    JSON.stringify(each.map((pick) => typeof pick === "object" && pick));
  if (spansOf(slicing) === spansOf(state.slicing)) store.setState({ slicing });
  else rearrange(store, state.mode, slicing);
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
export function step(store: InspectionStore, by: 1 | -1): void {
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
