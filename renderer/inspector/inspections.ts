// Keeps how each tensor was being looked at, across runs, reloads and visits. Linked views share one store.
import { createStore } from "zustand";
import { haveOneShape } from "../../app/protocol/checkpoint-comparison.ts";
import { byAxis, ORIGIN, type Position, sizeOf, type Slicing } from "../../app/protocol/slicing.ts";
import type { Shown } from "../state/shown.ts";
import { DEFAULT_COLOURS } from "./colours/settings.ts";
import { setView } from "./dimensions/actions.ts";
import { defaultSlicing, refit } from "./dimensions/arrange.ts";
import type { Inspection, InspectionStore } from "./inspection.ts";
import { viewFitting, VIEWS } from "./views/views.ts";

const stores = new Map<string, InspectionStore>();

function fresh(shape: readonly number[], colours = DEFAULT_COLOURS): Inspection {
  return {
    shape,
    view: VIEWS[0],
    slicing: defaultSlicing(shape),
    lastPlacing: {},
    scrubbed: undefined,
    playing: false,
    selection: { anchor: ORIGIN, focus: ORIGIN },
    revealCount: 0,
    viewStates: {},
    colours,
    scope: undefined,
  };
}

/** For a slicing that was fitted to a new shape, the user's original and its shape, so that shrinking loses nothing. */
const choices = new WeakMap<Slicing, Pick<Inspection, "slicing" | "shape">>();

function resized(before: Inspection, shape: readonly number[]): Inspection {
  if (before.shape.length !== shape.length) return fresh(shape, before.colours);
  const chosen = choices.get(before.slicing) ?? { slicing: before.slicing, shape: before.shape };
  const slicing = refit(chosen.slicing, chosen.shape, shape);
  choices.set(slicing, chosen);
  const inside = (position: Position): Position =>
    byAxis((axis) => Math.min(position[axis], sizeOf(slicing)[axis] - 1));
  const selection = { anchor: inside(before.selection.anchor), focus: inside(before.selection.focus) };
  return { ...before, shape, slicing, selection, view: viewFitting(slicing, before.view) };
}

/** A new shape gets a new store, so that no component ever sees a slicing that does not fit its tensor. */
export function inspectionFor(stateKey: string, tensor: Shown): InspectionStore {
  const { shape } = tensor.operand;
  const kept = stores.get(stateKey);
  if (kept && haveOneShape(kept.getState(), { shape })) return kept;
  const store = createStore(() => (kept ? resized(kept.getState(), shape) : fresh(shape)));
  const preferred = VIEWS.find(({ opensFor }) => opensFor?.(tensor));
  if (preferred && !kept) setView(store, preferred, tensor);
  stores.set(stateKey, store);
  return store;
}

export function notebookPrefix(notebookId: number): string {
  return `notebook ${notebookId}/`;
}

export function forgetInspections(prefix: string): void {
  for (const stateKey of stores.keys()) if (stateKey.startsWith(prefix)) stores.delete(stateKey);
}
