// Keeps how each tensor was being looked at, across runs, reloads and visits.
import { createStore } from "zustand";
import { ORIGIN, type Position, spanAlong } from "../../app/protocol/slicing.ts";
import { DEFAULT_COLOURS } from "./colours/settings.ts";
import { defaultSlicing, modeFitting, refit } from "./dimensions/arrange.ts";
import type { Inspection, InspectionStore } from "./inspection.ts";

const stores = new Map<string, InspectionStore>();

function fresh(shape: readonly number[], colours = DEFAULT_COLOURS): Inspection {
  return {
    shape,
    mode: "grid",
    slicing: defaultSlicing(shape),
    scrubbed: undefined,
    playing: false,
    selection: { anchor: ORIGIN, focus: ORIGIN },
    revealCount: 0,
    camera: undefined,
    lineWindow: undefined,
    colours,
  };
}

function resized(before: Inspection, shape: readonly number[]): Inspection {
  if (before.shape.length !== shape.length) return fresh(shape, before.colours);
  const slicing = refit(before.slicing, before.shape, shape);
  const inside = (position: Position): Position => {
    const along = (axis: keyof Position): number =>
      Math.min(position[axis], (spanAlong(slicing, axis)?.count ?? 1) - 1);
    return { layer: along("layer"), row: along("row"), column: along("column") };
  };
  const selection = { anchor: inside(before.selection.anchor), focus: inside(before.selection.focus) };
  return { ...before, shape, slicing, selection, mode: modeFitting(slicing, before.mode) };
}

/** Another shape gets another store, so that nothing ever sees a slicing that does not fit its tensor. */
export function inspectionFor(stateKey: string, shape: readonly number[]): InspectionStore {
  const kept = stores.get(stateKey);
  if (kept && String(kept.getState().shape) === String(shape)) return kept;
  const store = createStore(() => (kept ? resized(kept.getState(), shape) : fresh(shape)));
  stores.set(stateKey, store);
  return store;
}

export function notebookPrefix(notebookId: number): string {
  return `notebook ${notebookId}/`;
}

export function forgetInspections(prefix: string): void {
  for (const stateKey of stores.keys()) if (stateKey.startsWith(prefix)) stores.delete(stateKey);
}
