import type { editor } from "monaco-editor/editor.js";

/** Marks where a run failed, and gives the function that clears the mark. */
export function markFault(instance: editor.ICodeEditor, line: number, column: number): () => void {
  const model = instance.getModel()!;
  const start = model.validatePosition({ lineNumber: line, column });
  const range = {
    startLineNumber: start.lineNumber,
    startColumn: start.column,
    endLineNumber: start.lineNumber,
    endColumn: model.getWordAtPosition(start)?.endColumn ?? start.column + 1,
  };
  const marks = instance.createDecorationsCollection([
    { range, options: { isWholeLine: true, className: "fault-line", marginClassName: "fault-margin" } },
    { range, options: { inlineClassName: "fault-word" } },
  ]);
  return () => marks.clear();
}
