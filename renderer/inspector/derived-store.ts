import type { Inspection, InspectionStore } from "./inspection.ts";

/**
 * Another way of seeing an inspection, with no state of its own. `read` gives what differs from its parent's state, and
 * `write` turns a change into one of that state.
 */
export function derivedStore(
  parent: InspectionStore,
  read: (state: Inspection) => Partial<Inspection>,
  write: (change: Partial<Inspection>, state: Inspection) => Partial<Inspection>,
): InspectionStore {
  const derived = new WeakMap<Inspection, Inspection>();
  const of = (state: Inspection): Inspection => {
    if (!derived.has(state)) derived.set(state, { ...state, ...read(state) });
    return derived.get(state)!;
  };
  return {
    getState: () => of(parent.getState()),
    getInitialState: () => of(parent.getInitialState()),
    setState: (change) =>
      parent.setState((state) => write(typeof change === "function" ? change(of(state)) : change, state)),
    subscribe: (listener) => parent.subscribe((now, before) => listener(of(now), of(before))),
  };
}
