import {
  ArrowDown,
  ArrowDownToLine,
  ArrowUp,
  ArrowUpToLine,
  Check,
  ChevronRight,
  Code,
  CopyPlus,
  Pencil,
  Pilcrow,
  Play,
  Plus,
  Trash2,
} from "lucide-react";
import { type FocusEvent, memo, type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { CellEditor } from "../editor/cell-editor.tsx";
import { setSource } from "../state/cell-actions.ts";
import { runCell } from "../state/run-actions.ts";
import {
  editCell,
  extendSelection,
  focusCell,
  focusNeighbour,
  selectCell,
  toggleOutputs,
} from "../state/selection-actions.ts";
import { type FocusRequest, staleness } from "../state/tab.ts";
import { Button } from "../ui/button.tsx";
import { useNearScreen } from "../ui/use-near-screen.ts";
import "./cell.css";
import { CommandButton } from "./command-button.tsx";
import { MarkdownCell } from "./markdown/markdown-view.tsx";
import { Outputs } from "./outputs/outputs.tsx";
import { CellStatus } from "./run-status.tsx";
import { useCellState } from "./use-cell-state.ts";

interface CellButtonsProps {
  readonly type: string;
  readonly rendered: boolean;
}

/** They act on the selection. Pressing one gives it the focus, which selects its cell. */
const CellButtons = memo(function CellButtons({ type, rendered }: CellButtonsProps): ReactNode {
  return (
    <div className="cell-actions">
      {type === "code" && (
        <>
          <CommandButton command="runAbove" icon={ArrowUpToLine} label="Run the cells above" />
          <CommandButton command="runBelow" icon={ArrowDownToLine} label="Run from here down" />
          <CommandButton command="toMarkdown" icon={Pilcrow} label="Change to Markdown" />
        </>
      )}
      {rendered && <CommandButton command="editCell" icon={Pencil} label="Edit" />}
      {type === "markdown" && !rendered && (
        <CommandButton command="runSelected" icon={Check} label="Render" />
      )}
      {type !== "code" && <CommandButton command="toCode" icon={Code} label="Change to code" />}
      <CommandButton command="moveUp" icon={ArrowUp} label="Move up" />
      <CommandButton command="moveDown" icon={ArrowDown} label="Move down" />
      <CommandButton command="insertBelow" icon={Plus} label="Insert below" />
      <CommandButton command="duplicateCells" icon={CopyPlus} label="Duplicate" />
      <CommandButton command="deleteCell" icon={Trash2} label="Delete cell" />
    </div>
  );
});

const RunButton = memo(function RunButton(props: Pick<CellViewProps, "notebookId" | "cellId">): ReactNode {
  const run = (): void => runCell(props.notebookId, props.cellId);
  return <Button icon={Play} label="Run cell" shortcut="Ctrl+Enter" onClick={run} />;
});

/** The first cells are drawn in full at once, since they are likely to be on the screen. */
const FIRST_CELLS = 20;

interface CellViewProps {
  readonly notebookId: number;
  readonly cellId: string;
  readonly position: number;
  readonly codeLanguage: string;
  readonly readOnly: boolean;
}

const LABELS = new Map([
  ["code", "Code cell"],
  ["markdown", "Markdown cell"],
]);

function takeFocus(cell: HTMLElement, { target, heading }: FocusRequest, rendered: boolean): void {
  const source = cell.querySelector(".cell-source")!;
  if (heading === undefined) source.scrollIntoView({ block: "nearest" });
  else
    (source.querySelectorAll("h1, h2, h3, h4, h5, h6")[heading] ?? source).scrollIntoView({ block: "start" });
  if (rendered || target === "cell") cell.focus({ preventScroll: true });
}

export const CellView = memo(function CellView(props: CellViewProps): ReactNode {
  const { notebookId, cellId, position, codeLanguage, readOnly } = props;
  const { cell, run, fault, active, inRange, editing, outputsHidden, focusRequest } = useCellState(
    notebookId,
    cellId,
  );
  const label = LABELS.get(cell.type) ?? "Raw cell";
  const isCode = cell.type === "code";
  const rendered = cell.type === "markdown" && !editing;
  const pending = run?.state === "queued" || run?.state === "running";
  const stale = readOnly ? undefined : staleness(cell, run);
  const element = useRef<HTMLElement>(null);
  const nearScreen = useNearScreen(element, 800);
  const near = nearScreen || active;
  const [seen, setSeen] = useState(position <= FIRST_CELLS);
  if (near && !seen) setSeen(true);

  useEffect(
    () => focusRequest && takeFocus(element.current!, focusRequest, rendered),
    [focusRequest, rendered],
  );

  // A right click, or a press on a gutter or a button, keeps several cells selected, so that it can act on them all.
  const onFocus = ({ target }: FocusEvent): void => {
    if (!inRange || target.closest(".editor")) selectCell(notebookId, cellId);
  };
  const onMouseDown = (event: MouseEvent): void => {
    const target = event.target as Element;
    if (event.shiftKey && !active && !target.closest(".outputs")) {
      event.preventDefault();
      event.stopPropagation();
      extendSelection(notebookId, cellId);
    } else if (inRange && event.button === 0 && !target.closest(".cell-gutter, .cell-actions"))
      selectCell(notebookId, cellId);
  };

  return (
    <article
      ref={element}
      className={`cell ${active ? "selected" : ""} ${inRange ? "in-range" : ""} ${rendered ? "rendered" : ""}`}
      aria-label={`${label} ${position}`}
      data-cell-id={cellId}
      data-state={run?.state}
      data-stale={stale}
      tabIndex={active ? 0 : -1}
      onFocus={onFocus}
      onMouseDownCapture={onMouseDown}
    >
      <div
        className="cell-gutter"
        draggable={!readOnly}
        onClick={({ shiftKey }) => shiftKey || selectCell(notebookId, cellId)}
      >
        {isCode && <span className="cell-count">[{pending ? "*" : (cell.executionCount ?? " ")}]</span>}
        {isCode && !readOnly && <RunButton notebookId={notebookId} cellId={cellId} />}
      </div>
      <div className="cell-source" onDoubleClick={() => rendered && editCell(notebookId, cellId)}>
        {rendered && seen && <MarkdownCell notebookId={notebookId} cell={cell} near={near} />}
        {rendered && !seen && <div className="markdown unparsed">{cell.source.slice(0, 2000)}</div>}
        {!rendered && (
          <CellEditor
            key={cell.type}
            notebookId={notebookId}
            cellId={cellId}
            source={cell.source}
            language={isCode ? codeLanguage : cell.type === "markdown" ? "markdown" : "plaintext"}
            label={`Source of ${label.toLowerCase()} ${position}`}
            readOnly={readOnly}
            isNear={nearScreen}
            fault={fault}
            focusRequest={focusRequest?.target === "editor" ? focusRequest : undefined}
            onChange={(source) => setSource(notebookId, cellId, source)}
            onLeave={(step) =>
              step === 0 ? focusCell(notebookId, cellId, "cell") : focusNeighbour(notebookId, step, "editor")
            }
          />
        )}
        {isCode && <CellStatus notebookId={notebookId} cell={cell} run={run} stale={stale} near={near} />}
      </div>
      {!readOnly && near && <CellButtons type={cell.type} rendered={rendered} />}
      {cell.outputs.length > 0 &&
        (outputsHidden ? (
          <Button
            icon={ChevronRight}
            className="hidden-outputs"
            label="Show outputs"
            text="Show outputs"
            shortcut="O"
            onClick={() => {
              toggleOutputs(notebookId, [cellId]);
              focusCell(notebookId, cellId, "cell");
            }}
          />
        ) : (
          <Outputs notebookId={notebookId} cellId={cellId} outputs={cell.outputs} />
        ))}
    </article>
  );
});
