// Which cell each mounted editor shows.
import type { editor } from "monaco-editor/editor.js";

export interface MountedCell {
  readonly notebookId: number;
  readonly cellId: string;
  readonly editor: editor.IStandaloneCodeEditor;
}

const mounted = new Map<string, MountedCell>();

const keyOf = (notebookId: number, cellId: string): string => `${notebookId}/${cellId}`;

/** Gives the function that forgets it again. */
export function registerEditor(cell: MountedCell): () => void {
  const key = keyOf(cell.notebookId, cell.cellId);
  mounted.set(key, cell);
  return () => {
    if (mounted.get(key) === cell) mounted.delete(key);
  };
}

/** A cell has no editor until it has come near the screen, nor while it shows rendered Markdown. */
export function editorOf(notebookId: number, cellId: string): editor.IStandaloneCodeEditor | undefined {
  return mounted.get(keyOf(notebookId, cellId))?.editor;
}
