import { CircleAlert, TriangleAlert } from "lucide-react";
import {
  type ClipboardEvent,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useId,
  useRef,
  useState,
} from "react";
import { visible } from "../../../app/protocol/plain-text.ts";
import { ORIGIN, type Position } from "../../../app/protocol/slicing.ts";
import { MOST_CELLS_ACROSS, type RowBlock } from "../../../app/protocol/table.ts";
import { counted } from "../../../app/text/numbers.ts";
import { hasUnsavedEdits } from "../../documents/save-data-file.ts";
import { movedFocus } from "../../inspector/navigation.ts";
import { scrollerFor, startShowing, useScroller } from "../../notebook/outputs/grid/scrolling.ts";
import { request } from "../../state/bridge.ts";
import type { DataTab } from "../../state/data-tab.ts";
import { clamp } from "../../ui/clamp.ts";
import { TextField } from "../../ui/text-field.tsx";
import { useInnerSize } from "../../ui/use-inner-size.ts";
import { useLatest } from "../../ui/use-latest.ts";
import { useTicks } from "../../ui/use-ticks.ts";
import { capitalized } from "../file-notices.tsx";
import { fitting, textPixels, widened, type Widths } from "./column-widths.ts";
import { RowCells } from "./row-cells.tsx";
import "./rows.css";

// These follow rows.css.
const ROW_PIXELS = 22;
const HEADER_PIXELS = 40;
/** How far the scroll bar moves for each column. */
const COLUMN_STEP_PIXELS = 100;
const COUNTING_MILLISECONDS = 400;
const WITHOUT_EDITS = "These rows are as they are on disk, without your unsaved edits.";

/** The focused cell in full, or why it cannot be read. */
function textAt(block: RowBlock | undefined, { row, column }: Position): string | null | undefined {
  if (!block || column < block.firstColumn || row < block.firstRow) return undefined;
  const found = block.columns.at(column - block.firstColumn);
  return found?.fault ?? found?.cells.at(row - block.firstRow);
}

function parseRow(text: string, rowCount: number): number {
  const row = /^-?\d[\d,]*$/.test(text.trim()) ? Number(text.replaceAll(",", "")) : NaN;
  if (!(row >= -rowCount && row < rowCount))
    throw new Error(`Type a row from 0 to ${rowCount - 1}, or -1 for the last.`);
  return row < 0 ? row + rowCount : row;
}

/** A table of any size, with its text and dates. */
export function RowsView({ tab }: { readonly tab: DataTab }): ReactNode {
  const { file, status, loaded } = tab;
  const element = useRef<HTMLDivElement>(null);
  const size = useInnerSize(element);
  const viewport = size ?? { width: 0, height: 0 };
  const [{ block, widths }, setSeen] = useState<{ block?: RowBlock; widths: Widths }>({ widths: new Map() });
  const { rowCount = 0, columnCount = 0 } = block ?? {};

  const rowHeaderPixels = textPixels(String(rowCount).length);
  const width = viewport.width - rowHeaderPixels;
  const height = viewport.height - HEADER_PIXELS;
  const rows = scrollerFor(Math.max(rowCount, 1), ROW_PIXELS, height);
  const lastPage = fitting(widths, columnCount - 1, -1, columnCount, width);
  const columns = scrollerFor(Math.max(columnCount, 1), COLUMN_STEP_PIXELS, lastPage * COLUMN_STEP_PIXELS);
  const [row, setRow] = useScroller(element, "scrollTop", rows);
  const [column, setColumn] = useScroller(element, "scrollLeft", columns);

  const stretch = (start: number, count: number): { start: number; count: number } => ({
    start,
    count: clamp(count + 1, 1, MOST_CELLS_ACROSS),
  });
  const range = {
    rows: stretch(row, Math.floor(height / ROW_PIXELS)),
    columns: stretch(column, fitting(widths, column, 1, block ? columnCount : Infinity, width)),
  };
  const tick = useTicks(block?.progress === undefined ? undefined : COUNTING_MILLISECONDS);
  const reading = [
    file.path,
    file.options,
    status.phase === "failed" && status.reason,
    loaded?.modifiedAt,
    tick,
  ];
  const { error } = useLatest(size && JSON.stringify([range, reading]), async () => {
    const next = await request("table/rows", { fileId: file.fileId, ...range });
    setSeen((before) => ({ block: next, widths: widened(before.widths, next) }));
  });

  const [chosen, setChosen] = useState(ORIGIN);
  const focus = {
    ...chosen,
    row: Math.min(chosen.row, rows.count - 1),
    column: Math.min(chosen.column, columns.count - 1),
  };
  const focusId = useId();
  const text = textAt(block, focus);
  const select = (next: Position): void => {
    setChosen(next);
    setRow(startShowing(rows, row, next.row));
    setColumn(
      startShowing(
        { ...columns, page: fitting(widths, next.column, -1, columnCount, width) },
        column,
        next.column,
      ),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = movedFocus(focus, event, rows, columns);
    if (!next) return;
    event.preventDefault();
    select(next);
  };
  const onCopy = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text ?? "");
  };

  const notes = [...(block?.notes ?? []), ...(hasUnsavedEdits(tab) ? [WITHOUT_EDITS] : [])];
  const fault = error ?? block?.fault;
  return (
    <section className="data-body" aria-label="Rows">
      {fault && (
        <div role="alert" className="banner danger">
          <CircleAlert size={14} aria-hidden />
          <p>
            {error ? "Could not read the rows" : "No more rows can be read"}: {fault}.
          </p>
        </div>
      )}
      {notes.map((note) => (
        <div key={note} role="note" className="banner warning">
          <TriangleAlert size={14} aria-hidden />
          <p>{capitalized(note)}</p>
        </div>
      ))}
      <div
        ref={element}
        role="grid"
        className="rows"
        style={{ "--row-header": `${rowHeaderPixels}px` } as CSSProperties}
        tabIndex={0}
        aria-label={`Rows of ${file.name}`}
        aria-readonly
        aria-rowcount={rowCount + 1}
        aria-colcount={columnCount + 1}
        aria-activedescendant={text === undefined ? undefined : focusId}
        onKeyDown={onKeyDown}
        onCopy={onCopy}
      >
        <div
          role="presentation"
          style={{
            width: viewport.width + columns.scrollPixels,
            height: viewport.height + rows.scrollPixels,
          }}
        >
          <div role="rowgroup" style={viewport}>
            {block && !error && (
              <RowCells
                {...{ block, widths, focus, focusId }}
                rowCount={Math.min(
                  range.rows.count,
                  block.rowCount - block.firstRow,
                  Math.max(...block.columns.map(({ cells, fault }) => (fault ? Infinity : cells.length))),
                )}
                onSelect={select}
              />
            )}
          </div>
        </div>
      </div>
      <footer className="rows-foot">
        <output aria-label="Cell">
          {text === null ? "null" : text?.split(/\r?\n/).map(visible).join("\n")}
        </output>
        <span role="status" aria-label="Size">
          {!block && !error && "Reading…"}
          {block &&
            `${counted(rowCount, "row")}${block.progress === undefined ? "" : " so far"}, ${counted(columnCount, "column")}`}
        </span>
        {block?.progress !== undefined && <progress aria-label="Counting rows" value={block.progress} />}
        <label>
          <TextField
            aria-label="Go to row"
            placeholder="Go to row…"
            value=""
            onCommit={(typed) => select({ ...focus, row: parseRow(typed, rowCount) })}
            onDone={() => element.current!.focus()}
          />
        </label>
      </footer>
    </section>
  );
}
