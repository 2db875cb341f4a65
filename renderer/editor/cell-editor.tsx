import type { editor } from "monaco-editor/editor.js";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import "./completion-provider.ts";
import "./editor.css";
import "./hover-provider.ts";
import { resumeEditor, useHasEditor } from "./kept-editors.ts";
import { bindAcceptingKeys, bindLanguageKeys, bindLeavingKeys, type LeavingStep } from "./keys.ts";
import { registerEditor } from "./models.ts";
import { replaceText } from "./replace-text.ts";
import { keepChecked } from "./squiggles.ts";
import { bindUndoKeys } from "./undo-keys.ts";

/** Marks where a run failed, and gives the function that clears the mark. */
function markFault(instance: editor.ICodeEditor, line: number, column: number): () => void {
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

interface CellEditorProps {
  readonly notebookId: number;
  readonly cellId: string;
  /** A change that the editor did not report becomes an edit that can be undone. */
  readonly source: string;
  readonly language: string;
  readonly label: string;
  readonly readOnly: boolean;
  /** Whether the cell is on the screen or close to it. */
  readonly isNear: boolean;
  readonly fault: { readonly line: number; readonly column: number } | undefined;
  /** The editor takes the focus whenever this becomes another object. */
  readonly focusRequest: object | undefined;
  readonly onChange: (source: string) => void;
  readonly onLeave: (step: LeavingStep) => void;
}

function MonacoEditor(props: CellEditorProps): ReactNode {
  const { notebookId, cellId, source, language, label, fault, focusRequest, isNear } = props;
  const host = useRef<HTMLDivElement>(null);
  const caret = useRef<HTMLDivElement>(null);
  const instance = useRef<editor.IStandaloneCodeEditor>(undefined);
  /** The text last passed between the editor and `props`. Undefined while `source` is being written into the editor. */
  const agreed = useRef<string | undefined>(source);
  const latest = useEffectEvent(() => props);

  useEffect(() => {
    const [created, letGo] = resumeEditor(host.current!, latest());
    agreed.current = created.getValue();
    instance.current = created;
    created.onDidChangeModelContent(() => {
      if (agreed.current !== undefined) latest().onChange((agreed.current = created.getValue()));
    });
    bindAcceptingKeys(created);
    bindUndoKeys(created, latest);
    bindLeavingKeys(created, (step) => latest().onLeave(step));
    // The editor is as tall as its text and never scrolls, so the notebook must follow the caret.
    created.onDidChangeCursorPosition(({ position, source: cause }) => {
      caret.current!.style.top = `${created.getTopForPosition(position.lineNumber, position.column)}px`;
      if (cause !== "mouse" && created.hasTextFocus()) caret.current!.scrollIntoView({ block: "nearest" });
    });
    return letGo;
  }, []);
  useEffect(() => registerEditor({ notebookId, cellId, editor: instance.current! }), [notebookId, cellId]);
  useEffect(() => {
    if (source === agreed.current) return;
    agreed.current = undefined;
    replaceText(instance.current!.getModel()!, source);
    agreed.current = source;
  }, [source]);
  const isCode = language === "typescript";
  useEffect(
    () => (isCode ? bindLanguageKeys({ notebookId, cellId, editor: instance.current! }) : undefined),
    [isCode, notebookId, cellId],
  );
  useEffect(
    () => (isCode && isNear ? keepChecked({ notebookId, cellId, editor: instance.current! }) : undefined),
    [isCode, isNear, notebookId, cellId],
  );
  useEffect(() => instance.current!.updateOptions({ ariaLabel: label }), [label]);
  useEffect(() => fault && markFault(instance.current!, fault.line, fault.column), [fault]);
  useEffect(() => focusRequest && instance.current!.focus(), [focusRequest]);

  return (
    <>
      <div ref={host} />
      <div ref={caret} className="editor-caret" />
    </>
  );
}

/** An editor is costly to make, so a cell is plain text while it is far from the screen. */
export function CellEditor(props: CellEditorProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const wanted = props.isNear || props.focusRequest !== undefined;
  const mounted = useHasEditor(element, wanted);
  return (
    <div ref={element} className="editor">
      {mounted ? (
        <MonacoEditor {...props} isNear={wanted} />
      ) : (
        <pre className="editor-placeholder">{`${props.source}\n`}</pre>
      )}
    </div>
  );
}
