import { Check, Pencil, Play, Trash2 } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from "react";
import type { Cell } from "../../app/notebook/notebook.ts";
import { CellEditor } from "../editor/cell-editor.tsx";
import { Button } from "../shell/button.tsx";
import {
  deleteCell,
  editCell,
  focusCell,
  focusNeighbour,
  runAndAdvance,
  runInPlace,
  selectCell,
  setSource,
} from "./cell-actions.ts";
import "./cell.css";
import { MarkdownView } from "./markdown-view.tsx";
import { Outputs } from "./outputs/outputs.tsx";
import { runCell } from "./run-actions.ts";
import { RunStatus } from "./run-status.tsx";
import type { CellRun, Fault, FocusRequest } from "./tab.ts";

interface CellViewProps {
  readonly notebookId: number;
  readonly cell: Cell;
  readonly position: number;
  readonly run: CellRun | undefined;
  readonly fault: Fault | undefined;
  readonly selected: boolean;
  readonly editing: boolean;
  readonly readOnly: boolean;
  readonly focusRequest: FocusRequest | undefined;
}

const TYPES = new Map([
  ["code", { label: "Code cell", language: "typescript" }],
  ["markdown", { label: "Markdown cell", language: "markdown" }],
]);
const OTHER_TYPE = { label: "Raw cell", language: "plaintext" };

function handleKey(event: KeyboardEvent, notebookId: number, cell: Cell): void {
  const { id } = cell;
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const onCell = event.target === event.currentTarget;
  if (key === "Enter" && shiftKey) runAndAdvance(notebookId, id);
  else if (key === "Enter" && (ctrlKey || metaKey)) runInPlace(notebookId, cell);
  else if (onCell && key === "Enter") editCell(notebookId, id);
  else if (onCell && key === "ArrowUp") focusNeighbour(notebookId, id, -1, "cell");
  else if (onCell && key === "ArrowDown") focusNeighbour(notebookId, id, 1, "cell");
  else return;
  event.preventDefault();
  event.stopPropagation();
}

export const CellView = memo(function CellView(props: CellViewProps): ReactNode {
  const { notebookId, cell, position, run, fault, selected, editing, readOnly, focusRequest } = props;
  const { label, language } = TYPES.get(cell.type) ?? OTHER_TYPE;
  const isCode = cell.type === "code";
  const rendered = cell.type === "markdown" && !editing;
  const pending = run?.state === "queued" || run?.state === "running";
  const element = useRef<HTMLElement>(null);

  useEffect(() => {
    if (!focusRequest) return;
    element.current!.querySelector(".cell-source")!.scrollIntoView({ block: "nearest" });
    if (rendered || focusRequest.target === "cell") element.current!.focus({ preventScroll: true });
  }, [focusRequest, rendered]);

  return (
    <article
      ref={element}
      className={`cell ${selected ? "selected" : ""} ${rendered ? "rendered" : ""}`}
      aria-label={`${label} ${position}`}
      data-cell-id={cell.id}
      data-state={run?.state}
      tabIndex={selected ? 0 : -1}
      onFocus={() => selectCell(notebookId, cell.id)}
      onKeyDownCapture={(event) => handleKey(event, notebookId, cell)}
    >
      <div className="cell-gutter">
        {isCode && <span className="cell-count">[{pending ? "*" : (cell.executionCount ?? " ")}]</span>}
        {isCode && !readOnly && (
          <Button
            icon={Play}
            label="Run cell"
            shortcut="Ctrl+Enter"
            onClick={() => runCell(notebookId, cell.id)}
          />
        )}
      </div>
      <div className="cell-source" onDoubleClick={() => rendered && editCell(notebookId, cell.id)}>
        {rendered ? (
          <MarkdownView source={cell.source} />
        ) : (
          <CellEditor
            notebookId={notebookId}
            cellId={cell.id}
            source={cell.source}
            // Another kernel's code is in another language.
            language={readOnly ? "plaintext" : language}
            label={`Source of ${label.toLowerCase()} ${position}`}
            readOnly={readOnly}
            fault={fault}
            focusRequest={focusRequest?.target === "editor" ? focusRequest : undefined}
            onChange={(source) => setSource(notebookId, cell.id, source)}
            onLeave={(step) =>
              step === 0
                ? focusCell(notebookId, cell.id, "cell")
                : focusNeighbour(notebookId, cell.id, step, "editor")
            }
          />
        )}
        {run && <RunStatus run={run} />}
      </div>
      {!readOnly && (
        <div className="cell-actions">
          {rendered && (
            <Button
              icon={Pencil}
              label="Edit"
              shortcut="Enter"
              onClick={() => editCell(notebookId, cell.id)}
            />
          )}
          {cell.type === "markdown" && editing && (
            <Button
              icon={Check}
              label="Render"
              shortcut="Ctrl+Enter"
              onClick={() => runCell(notebookId, cell.id)}
            />
          )}
          <Button icon={Trash2} label="Delete cell" onClick={() => deleteCell(notebookId, cell.id)} />
        </div>
      )}
      {cell.outputs.length > 0 && <Outputs notebookId={notebookId} cellId={cell.id} outputs={cell.outputs} />}
    </article>
  );
});
