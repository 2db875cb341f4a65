import { createContext, use } from "react";
import { type StoreApi, useStore } from "zustand";
import type { Placing, Selection, Slicing } from "../../app/protocol/slicing.ts";
import type { ColourSettings } from "./colours/settings.ts";
import type { ReducedDimension } from "./reduction/reductions.ts";
import type { InspectorView } from "./views/view.ts";

/** A column of the statistics. */
export type ScopeName = "Tensor" | "Slice" | "Selection";

/** How the user is looking at a tensor. It outlasts the tensor's values, and linked views share one. */
export interface Inspection {
  /** The shape that the rest was chosen for. */
  readonly shape: readonly number[];
  readonly view: InspectorView;
  readonly slicing: Slicing;
  /** The rows, columns and layers that come back after a view that has no rows. */
  readonly lastPlacing: Placing;
  /** The dimension off screen whose index was last moved, and whether it is moving by itself. */
  readonly scrubbed: number | undefined;
  readonly playing: boolean;
  /** In the order in which they were chosen. Read them with `reductionsOf`. */
  readonly reductions?: readonly ReducedDimension[];
  /** Whether reductions leave NaN out. Undefined until the user chooses. */
  readonly skipsNaN?: boolean;
  /** What was on screen before the first reduction. */
  readonly unreduced?: { readonly view: InspectorView; readonly placing: Placing };
  /** The dimension off screen along which the selection is plotted. */
  readonly probed?: number;
  readonly selection: Selection;
  /** For one plane of a volume: the volume's, whose selection it shows a section of. */
  readonly volume?: Inspection;
  /** Raised to ask that the selection's focus be brought into view, close enough to read. */
  readonly revealCount: number;
  /** See `createViewState`. */
  readonly viewStates: Readonly<Record<symbol, unknown>>;
  readonly colours: ColourSettings;
  /** The column of the statistics whose header was last pressed. */
  readonly scope: ScopeName | undefined;
}

export type InspectionStore = StoreApi<Inspection>;

export const InspectionContext = createContext<InspectionStore | undefined>(undefined);

export function useInspectionStore(): InspectionStore {
  return use(InspectionContext)!;
}

export function useInspection<Value>(select: (inspection: Inspection) => Value): Value {
  return useStore(useInspectionStore(), select);
}

export interface ViewState<Value> {
  /** Undefined where the view should open afresh. */
  readonly of: (inspection: Inspection) => Value | undefined;
  readonly set: (store: InspectionStore, value: Value | undefined) => void;
  /** The change that `set` makes. */
  readonly changed: (inspection: Inspection, value: Value | undefined) => Partial<Inspection>;
}

/**
 * A place in every inspection for a view's own state, such as its zoom. It outlasts runs and steps from slice to
 * slice, and is emptied when the view or the dimensions on screen change.
 */
export function createViewState<Value>(): ViewState<Value> {
  const key = Symbol();
  const changed: ViewState<Value>["changed"] = ({ viewStates }, value) => ({
    viewStates: { ...viewStates, [key]: value },
  });
  return {
    of: ({ viewStates }) => viewStates[key] as Value | undefined,
    set: (store, value) => store.setState((inspection) => changed(inspection, value)),
    changed,
  };
}
