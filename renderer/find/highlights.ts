import { editor } from "monaco-editor/editor.js";
import { useEffect } from "react";
import { editorOf, rangeIn } from "../editor/models.ts";
import { useFind } from "./find-store.ts";

/** How long a cell may take to get its editor, or its rendered text, once it is on the screen. */
const MOUNTING_FRAMES = 30;

/** Highlights the matches in each editor that there is, and in each that is made later. */
export function useEditorHighlights(notebookId: number): void {
  const marks = useFind((find) => find.marks);
  useEffect(() => {
    const painted = new Map<editor.ICodeEditor, editor.IEditorDecorationsCollection>();
    const paint = (): void => {
      for (const [cellId, { matches, current }] of marks) {
        const mounted = editorOf(notebookId, cellId);
        if (!mounted || painted.has(mounted)) continue;
        const decorations = matches.map((match) => ({
          range: rangeIn(mounted.getModel()!, match),
          options: { className: match === current ? "find-match current" : "find-match" },
        }));
        painted.set(mounted, mounted.createDecorationsCollection(decorations));
      }
    };
    paint();
    // An editor is known by its cell only after it has been made.
    let frame = 0;
    const creating = editor.onDidCreateEditor(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(paint);
    });
    return () => {
      creating.dispose();
      cancelAnimationFrame(frame);
      for (const collection of painted.values()) collection.clear();
    };
  }, [notebookId, marks]);
}

let scrolling = 0;

/** Brings the cell near, and then the current match itself as soon as it is drawn. */
export function scrollToMatch(cellId: string): void {
  const cell = document.querySelector(`.notebook:not([hidden]) [data-cell-id="${CSS.escape(cellId)}"]`);
  const look = (framesLeft: number): void => {
    const mark = cell?.querySelector(".find-match.current");
    mark?.closest("details")?.setAttribute("open", "");
    (mark ?? cell?.querySelector(".cell-source"))?.scrollIntoView({ block: "nearest" });
    if (!mark && framesLeft > 0) scrolling = requestAnimationFrame(() => look(framesLeft - 1));
  };
  cancelAnimationFrame(scrolling);
  // Two frames later, when the previous match has lost its `current` class.
  scrolling = requestAnimationFrame(() => (scrolling = requestAnimationFrame(() => look(MOUNTING_FRAMES))));
}
