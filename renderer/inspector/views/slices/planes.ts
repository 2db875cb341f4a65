// The three planes through the focus. Each is an inspection of its own for `Heatmap`, derived from the volume's.
import { type Axis, indexOf, ORIGIN, type Position, type Slicing } from "../../../../app/protocol/slicing.ts";
import { derivedStore } from "../../derived-store.ts";
import { createViewState, type Inspection, type InspectionStore, type ViewState } from "../../inspection.ts";

export interface Plane {
  /** The volume's axes that run down and across it, and the one that it cuts. */
  readonly row: Axis;
  readonly column: Axis;
  readonly cut: Axis;
  /** Its own zoom. */
  readonly states: ViewState<Inspection["viewStates"]>;
}

/** The second lies beside the first and shares its rows. The third lies below it and shares its columns. */
export const PLANES: readonly Plane[] = [
  { row: "row", column: "column", cut: "layer", states: createViewState() },
  { row: "row", column: "layer", cut: "column", states: createViewState() },
  { row: "layer", column: "column", cut: "row", states: createViewState() },
];

export function planeSlicing({ row, cut }: Plane, volume: Slicing, focus: Position): Slicing {
  const index = indexOf(volume, focus);
  return volume.map((pick, dimension) =>
    typeof pick === "number" || pick.axis === cut
      ? index[dimension]
      : { ...pick, axis: pick.axis === row ? "row" : "column" },
  );
}

/** Gives the same object for as long as it is given equal ones, so that a scroll does not look like another slice. */
function keeper<Value>(): (value: Value) => Value {
  let kept: Value | undefined;
  return (value) => (JSON.stringify(value) === JSON.stringify(kept) ? kept! : (kept = value));
}

const NO_STATES = {};

/** To select in a plane is to move the volume's focus, which is a corner of a box while `isExtending`. */
function planeStore(volume: InspectionStore, plane: Plane, isExtending: () => boolean): InspectionStore {
  const [keepSlicing, keepSelection] = [keeper<Slicing>(), keeper<Inspection["selection"]>()];
  return derivedStore(
    volume,
    (state) => {
      const [anchor, focus] = [state.selection.anchor, state.selection.focus].map((at) => ({
        ...ORIGIN,
        row: at[plane.row],
        column: at[plane.column],
      }));
      return {
        slicing: keepSlicing(planeSlicing(plane, state.slicing, state.selection.focus)),
        selection: keepSelection({ anchor, focus }),
        volume: state,
        viewStates: plane.states.of(state) ?? NO_STATES,
        // A jump moves the crosshairs, and leaves the zoom alone.
        revealCount: 0,
      };
    },
    ({ selection, viewStates }, state) => {
      const focus = selection && {
        ...state.selection.focus,
        [plane.row]: selection.focus.row,
        [plane.column]: selection.focus.column,
      };
      return {
        ...(focus && { selection: { anchor: isExtending() ? state.selection.anchor : focus, focus } }),
        ...(viewStates && plane.states.changed(state, viewStates)),
      };
    },
  );
}

/** A plain drag moves the crosshairs, so only Shift selects. `noteKeys` must hear of each press before the planes do. */
export function planeStores(volume: InspectionStore): {
  stores: InspectionStore[];
  noteKeys: (press: { readonly shiftKey: boolean }) => void;
} {
  let isShiftHeld = false;
  return {
    stores: PLANES.map((plane) => planeStore(volume, plane, () => isShiftHeld)),
    noteKeys: ({ shiftKey }) => void (isShiftHeld = shiftKey),
  };
}
