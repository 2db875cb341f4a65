// An editor goes when its cell is far from the screen or rendered. Its undo history and its caret stay here.
import { editor } from "monaco-editor/editor.js";
import { type RefObject, useEffect, useState } from "react";
import { findTab, useWindow } from "../state/store.ts";
import { createCellEditor } from "./monaco.ts";

/** Well beyond the distance at which an editor is made, so that scrolling to and fro makes none twice. */
const LET_GO_PIXELS = 2500;

interface Kept {
  readonly model: editor.ITextModel;
  readonly view: editor.ICodeEditorViewState | null;
}

const keptByNotebook = new Map<number, Map<string, Kept>>();

useWindow.subscribe((state) => {
  for (const [notebookId, kept] of keptByNotebook) {
    if (findTab(notebookId, state)) continue;
    for (const { model } of kept.values()) model.dispose();
    keptByNotebook.delete(notebookId);
  }
});

interface EditedCell {
  readonly notebookId: number;
  readonly cellId: string;
  readonly source: string;
  readonly language: string;
  readonly readOnly: boolean;
}

/** Gives an editor, whose text may be older than `source`, and the function that lets it go. */
export function resumeEditor(
  host: HTMLElement,
  cell: EditedCell,
): [editor.IStandaloneCodeEditor, () => void] {
  const { notebookId, cellId, source, language, readOnly } = cell;
  const kept = keptByNotebook.get(notebookId) ?? new Map<string, Kept>();
  keptByNotebook.set(notebookId, kept);
  const { model, view } = kept.get(cellId) ?? { model: editor.createModel(source, language), view: null };
  kept.delete(cellId);
  editor.setModelLanguage(model, language);
  const created = createCellEditor(host, { model, readOnly });
  if (view) created.restoreViewState(view);

  const letGo = (): void => {
    const hasHistory = model.getVersionId() > 1 && findTab(notebookId) !== undefined;
    if (hasHistory) kept.set(cellId, { model, view: created.saveViewState() });
    created.dispose();
    if (!hasHistory) model.dispose();
  };
  return [created, letGo];
}

/** True from when an editor is wanted until its cell is far from the screen and not selected. A hidden tab keeps its own. */
export function useHasEditor(ref: RefObject<Element | null>, wanted: boolean): boolean {
  const [has, setHas] = useState(false);
  if (wanted && !has) setHas(true);
  useEffect(() => {
    if (wanted || !has) return;
    const cell = ref.current!.closest(".cell")!;
    const letGoIfFar = (entries: IntersectionObserverEntry[]): void => {
      if (!entries.at(-1)!.isIntersecting && cell.checkVisibility() && !cell.matches(".selected"))
        setHas(false);
    };
    const observer = new IntersectionObserver(letGoIfFar, {
      root: cell.closest(".cells"),
      rootMargin: `${LET_GO_PIXELS}px`,
    });
    observer.observe(cell);
    return () => observer.disconnect();
  }, [ref, wanted, has]);
  return has;
}
