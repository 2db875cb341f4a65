// The state of editing, kept by tensor, since a picture and the menu in the toolbar both use it.
import { create } from "zustand";
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import type { Picks, Selection, Slicing } from "../../../app/protocol/slicing.ts";
import type { TileValues } from "../../../app/protocol/tiles.ts";
import type { Shown, Watched } from "../../state/shown.ts";
import type { InspectionStore } from "../inspection.ts";

/** All that an action works from. */
export interface ActionContext {
  readonly tensor: Watched;
  readonly scale: ColourScale | undefined;
  readonly inspection: InspectionStore;
}

export interface Notice {
  readonly tone: "done" | "waiting" | "refused";
  readonly text: string;
  readonly cancel?: () => void;
}

/** A value being typed. It goes where the selection was when typing began. */
export interface Draft {
  readonly slicing: Slicing;
  readonly selection: Selection;
  readonly fills: boolean;
  readonly text: string;
  /** False while the text is still the cell's own. */
  readonly isTyped: boolean;
}

export interface Written {
  readonly picks: Picks;
  readonly values: TileValues;
}

interface EditingState {
  readonly notice?: Notice;
  readonly draft?: Draft;
  readonly lastEdit?: Written;
}

const IDLE: EditingState = {};

const useEditingStates = create<Record<string, EditingState | undefined>>(() => ({}));

/** Stays the same when a variable moves to another storage or changes size. */
export function editingKey({ notebookId, title, code, operand }: Shown): string {
  return JSON.stringify([notebookId, title, code, operand.dtype, operand.shape.length]);
}

export function editingState(tensor: Shown): EditingState {
  return useEditingStates.getState()[editingKey(tensor)] ?? IDLE;
}

export function useEditingState(tensor: Shown): EditingState {
  return useEditingStates((states) => states[editingKey(tensor)] ?? IDLE);
}

export function setEditingState(tensor: Shown, change: EditingState): void {
  useEditingStates.setState({ [editingKey(tensor)]: { ...editingState(tensor), ...change } });
}

export function forgetEditingState(key: string): void {
  useEditingStates.setState(({ [key]: _forgotten, ...others }) => others, true);
}

/** The element that `Editing` has put round this tensor's picture. */
export function frameOf(tensor: Shown): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>("[data-editing]")].find(
    (frame) => frame.dataset.editing === editingKey(tensor) && frame.checkVisibility(),
  );
}

export function focusPicture(tensor: Shown): void {
  frameOf(tensor)?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
}
