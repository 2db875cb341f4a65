// Keeps how each tensor was being looked at, across runs, reloads and visits.
import { createStore } from "zustand";
import { haveOneShape } from "../../app/protocol/checkpoint-comparison.ts";
import { ORIGIN, type Position, type Slicing, spanAlong } from "../../app/protocol/slicing.ts";
import { DEFAULT_COLOURS } from "./colours/settings.ts";
import { setMode } from "./dimensions/actions.ts";
import { defaultSlicing, modeFitting, refit } from "./dimensions/arrange.ts";
import type { Inspection, InspectionStore } from "./inspection.ts";

const stores = new Map<string, InspectionStore>();

function fresh(shape: readonly number[], colours = DEFAULT_COLOURS): Inspection {
  return {
    shape,
    mode: "grid",
    slicing: defaultSlicing(shape),
    beforeLine: undefined,
    scrubbed: undefined,
    playing: false,
    selection: { anchor: ORIGIN, focus: ORIGIN },
    revealCount: 0,
    camera: undefined,
    lineWindow: undefined,
    colours,
    scope: undefined,
  };
}

/** What the user chose, and for which shape, behind each slicing that has been fitted to another. */
const choices = new WeakMap<Slicing, Pick<Inspection, "slicing" | "shape">>();

function resized(before: Inspection, shape: readonly number[]): Inspection {
  if (before.shape.length !== shape.length) return fresh(shape, before.colours);
  const chosen = choices.get(before.slicing) ?? { slicing: before.slicing, shape: before.shape };
  const slicing = refit(chosen.slicing, chosen.shape, shape);
  choices.set(slicing, chosen);
  const inside = (position: Position): Position => {
    const along = (axis: keyof Position): number =>
      Math.min(position[axis], (spanAlong(slicing, axis)?.count ?? 1) - 1);
    return { layer: along("layer"), row: along("row"), column: along("column") };
  };
  const selection = { anchor: inside(before.selection.anchor), focus: inside(before.selection.focus) };
  return { ...before, shape, slicing, selection, mode: modeFitting(slicing, before.mode) };
}

/** Another shape gets another store, so that nothing ever sees a slicing that does not fit its tensor. */
export function inspectionFor(stateKey: string, shape: readonly number[], isImage = false): InspectionStore {
  const kept = stores.get(stateKey);
  if (kept && haveOneShape(kept.getState(), { shape })) return kept;
  const store = createStore(() => (kept ? resized(kept.getState(), shape) : fresh(shape)));
  if (isImage && !kept) setMode(store, "image", false);
  stores.set(stateKey, store);
  return store;
}

export function notebookPrefix(notebookId: number): string {
  return `notebook ${notebookId}/`;
}

export function forgetInspections(prefix: string): void {
  for (const stateKey of stores.keys()) if (stateKey.startsWith(prefix)) stores.delete(stateKey);
}
