// Keeps how each tensor was being looked at, across runs, reloads and visits. Linked views share one store.
import { createStore } from "zustand";
import { haveOneShape } from "../../app/protocol/overlap.ts";
import {
  byAxis,
  dimensionAlong,
  ORIGIN,
  type Position,
  sizeOf,
  type Slicing,
} from "../../app/protocol/slicing.ts";
import type { Shown } from "../state/shown.ts";
import { CHARACTERS } from "./canvas/camera.ts";
import { isSmall, isTable } from "./canvas/opening.ts";
import { CarryOver } from "./carry-over.ts";
import { DEFAULT_COLOURS } from "./colours/settings.ts";
import { setView } from "./dimensions/actions.ts";
import { refit } from "./dimensions/arrange.ts";
import { openingSlicing } from "./dimensions/opening.ts";
import type { Inspection, InspectionStore } from "./inspection.ts";
import { viewFitting, VIEWS } from "./views/views.ts";

const stores = new Map<string, InspectionStore>();
const tabs = new Map<string, ReturnType<typeof tabOf>>();

/** Rows run down the screen, so a map whose latitudes rise is shown from its last. Numbers keep their order. */
function withNorthUp(slicing: Slicing, { labels }: Shown): Slicing {
  if (isSmall(slicing) || dimensionAlong(slicing, "column") < 0) return slicing;
  return slicing.map((pick, dimension) =>
    typeof pick !== "number" && pick.axis === "row" && labels?.dimensions[dimension]?.runsNorth
      ? { ...pick, start: pick.count - 1, step: -1 }
      : pick,
  );
}

function fresh(tensor: Shown, colours = DEFAULT_COLOURS): Inspection {
  return {
    shape: tensor.operand.shape,
    view: VIEWS[0],
    slicing: withNorthUp(openingSlicing(tensor.operand, tensor.chunks, tensor.labels), tensor),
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

function resized(before: Inspection, tensor: Shown): Inspection {
  const { shape } = tensor.operand;
  if (before.shape.length !== shape.length) return fresh(tensor, before.colours);
  const chosen = choices.get(before.slicing) ?? { slicing: before.slicing, shape: before.shape };
  const slicing = refit(chosen.slicing, chosen.shape, shape);
  choices.set(slicing, chosen);
  const inside = (position: Position): Position =>
    byAxis((axis) => Math.min(position[axis], sizeOf(slicing)[axis] - 1));
  const selection = { anchor: inside(before.selection.anchor), focus: inside(before.selection.focus) };
  return { ...before, shape, slicing, selection, view: viewFitting(slicing, before.view) };
}

function opening(tensor: Shown): Inspection {
  const store = createStore(() => fresh(tensor));
  const preferred = VIEWS.find(({ opensFor }) => opensFor?.(tensor));
  if (preferred) setView(store, preferred, tensor);
  return store.getState();
}

/** A key starts with its tab's two words: "notebook 3", "file 7". */
function tabOf(stateKey: string): { readonly carryOver: CarryOver; shownKey?: string } {
  const name = /^\w+ \d+\W/.exec(stateKey)?.[0] ?? stateKey;
  if (!tabs.has(name)) tabs.set(name, { carryOver: new CarryOver() });
  return tabs.get(name)!;
}

/**
 * A tensor takes the view, slice and place of the last one like it in its tab, and keeps its own colours. A new shape
 * gets a new store, so that no component ever sees a slicing that does not fit its tensor.
 */
export function inspectionFor(stateKey: string, tensor: Shown): InspectionStore {
  const { shape } = tensor.operand;
  const tab = tabOf(stateKey);
  const kept = stores.get(stateKey);
  const isArriving = tab.shownKey !== stateKey;
  if (kept && !isArriving && haveOneShape(kept.getState(), { shape })) return kept;

  const opened = opening(tensor);
  const kind = JSON.stringify([shape, opened.view.label, opened.slicing, isTable(tensor)]);
  const own = kept?.getState();
  const like = isArriving ? tab.carryOver.lastOf(kind) : undefined;
  const store = createStore((): Inspection => {
    if (like) return { ...like.getState(), colours: (own ?? opened).colours, playing: false };
    return own ? resized(own, tensor) : opened;
  });
  if (like !== kept) CHARACTERS.set(store, own && CHARACTERS.of(own));
  tab.carryOver.adopt(kind, store, isTable(tensor));
  tab.shownKey = stateKey;
  stores.set(stateKey, store);
  return store;
}

export function notebookPrefix(notebookId: number): string {
  return `notebook ${notebookId}/`;
}

export function forgetInspections(prefix: string): void {
  tabs.delete(prefix);
  for (const stateKey of stores.keys()) if (stateKey.startsWith(prefix)) stores.delete(stateKey);
}
