// Which cell each mounted editor shows.
import { type editor, type IPosition, type IRange, Range } from "monaco-editor/editor.js";
import type { TextRange } from "../../app/language/typed/two-way-text.ts";

export interface MountedCell {
  readonly notebookId: number;
  readonly cellId: string;
  readonly editor: editor.IStandaloneCodeEditor;
}

const mounted = new Map<string, MountedCell>();
let awaitedCaret: { readonly key: string; readonly place: number | IPosition } | undefined;

const keyOf = (notebookId: number, cellId: string): string => `${notebookId}/${cellId}`;

/** Returns the function that unregisters it. */
export function registerEditor(cell: MountedCell): () => void {
  const key = keyOf(cell.notebookId, cell.cellId);
  mounted.set(key, cell);
  if (awaitedCaret?.key === key) placeCaret(cell.notebookId, cell.cellId, awaitedCaret.place);
  return () => {
    if (mounted.get(key) === cell) mounted.delete(key);
  };
}

/** A cell has no editor until it has come near the screen, nor while it shows rendered Markdown. */
export function editorOf(notebookId: number, cellId: string): editor.IStandaloneCodeEditor | undefined {
  return mounted.get(keyOf(notebookId, cellId))?.editor;
}

/** `place` is an offset, or a line and a column. A cell that has no editor yet gets the caret once it has one. */
export function placeCaret(notebookId: number, cellId: string, place: number | IPosition): void {
  const instance = editorOf(notebookId, cellId);
  awaitedCaret = instance ? undefined : { key: keyOf(notebookId, cellId), place };
  instance?.focus();
  instance?.setPosition(typeof place === "number" ? instance.getModel()!.getPositionAt(place) : place);
}

export function cellOf(model: editor.ITextModel): MountedCell | undefined {
  return [...mounted.values()].find((cell) => cell.editor.getModel() === model);
}

export function rangeIn(model: editor.ITextModel, { start, end }: TextRange): IRange {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}
