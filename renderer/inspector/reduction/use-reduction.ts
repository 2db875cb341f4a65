// While dimensions are reduced, the views and panels are given the reduced slice as a tensor of its own.
import { createContext, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import { partOf, type Slicing, wholeSpan } from "../../../app/protocol/slicing.ts";
import type { Shown, Watched } from "../../state/shown.ts";
import { derivedStore } from "../derived-store.ts";
import { type InspectionStore, useInspection, useInspectionStore } from "../inspection.ts";
import { type Projection, projectionOf } from "./reductions.ts";
import { type Projected, useProjection } from "./use-projection.ts";

export interface Reduction {
  /** The inspection of the tensors as they are, which the controls of the dimensions work on. */
  readonly store: InspectionStore;
  readonly sources: readonly (Watched & { readonly gone: boolean })[];
  /** Undefined unless a dimension is reduced. */
  readonly projection?: Projection;
  /** One for each source. */
  readonly results: readonly Projected[];
  /** While it is true there is nothing to show, and the tensors that were handed on only stand for their shapes. */
  readonly isWaiting: boolean;
}

export const ReductionContext = createContext<Reduction | undefined>(undefined);

/** Positions count from the start of each span, so the selection and the views' states hold for both. */
function reducedStore(store: InspectionStore, slicing: Slicing): InspectionStore {
  const shape = slicing.flatMap((pick) => (typeof pick === "number" ? [] : pick.count));
  return derivedStore(
    store,
    () => ({ shape, slicing, reductions: undefined }),
    ({ slicing: _whole, ...change }) => change,
  );
}

/** Of one tensor, or of the two of a comparison. Gives what to show in their place, and the inspection for that. */
export function useReduction(sources: Reduction["sources"]): {
  reduction: Reduction;
  tensors: readonly Shown[] | undefined;
  store: InspectionStore;
} {
  const store = useInspectionStore();
  const state = useInspection(
    useShallow(({ shape, slicing, reductions, skipsNaN }) => ({ shape, slicing, reductions, skipsNaN })),
  );
  const projection = state.reductions?.length ? projectionOf(state) : undefined;
  const both = [useProjection(sources.at(0), projection), useProjection(sources.at(1), projection)];
  const results = both.slice(0, sources.length);

  const spans = state.slicing.flatMap((pick) =>
    typeof pick === "number" ? [] : { ...wholeSpan(pick.count), axis: pick.axis },
  );
  const spansText = projection && JSON.stringify(spans);
  const shownStore = useMemo(
    () => (spansText ? reducedStore(store, JSON.parse(spansText) as Slicing) : store),
    [store, spansText],
  );
  const isWaiting = projection !== undefined && results.some(({ tensor }) => !tensor);
  const tensors =
    projection &&
    sources.map(
      ({ title, operand }, order) =>
        results[order].tensor ?? { title, operand: partOf(operand, state.slicing) },
    );
  return {
    reduction: { store, sources, projection, results, isWaiting },
    tensors,
    store: shownStore,
  };
}
