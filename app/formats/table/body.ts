// One pass over the rows of data.
import { Footer } from "./footer.ts";
import type { Layout } from "./layout.ts";
import { inDoubt } from "./messages.ts";
import { areWrittenByPython } from "./numbers.ts";
import { RepeatedHeader } from "./repeated-header.ts";
import { LONE_MISSING, RowSplitter, isLikeComment, type Row } from "./rows.ts";
import { textBlocks } from "./text.ts";

function check(row: Row, { required, width, names }: Layout): void {
  const { line, fields, filled } = row;
  if (row.hasBadQuote)
    throw new Error(`line ${line} has text after a closing quote; a quote inside quotes is written twice`);
  if (filled === 0 || (fields.length >= required && filled <= width)) return;
  const count = `${fields.length} ${fields.length === 1 ? "field" : "fields"}`;
  throw new Error(
    `line ${line} has ${count}, but ${names ? "the header" : "the first row"} has ${required}; correct the line, or if the table starts lower, ends higher or is split wrongly, pass skipRows, skipFooter or separator`,
  );
}

function isPassedOver(row: Row, { required, width, shape, options }: Layout): boolean {
  const { fields, filled } = row;
  // Only in a lone column can a blank line be a row.
  if (filled === 0) return width > 1 && fields.length === 1;
  if (!isLikeComment(row)) return false;
  if (fields.length < required || filled > width) return true;
  if (options.keepComments !== undefined) return !options.keepComments;
  if (shape.isComment(row)) return true;
  if (row.isComment && /#\s+\S/.test(fields[0]))
    throw inDoubt(row, "data or a comment", "{ keepComments: true } or { keepComments: false }");
  return false;
}

/** pandas writes a row of NaN in the same way as a spreadsheet writes a gap. */
function emptyRowInDoubt({ line }: Row): Error {
  return new Error(
    `line ${line} is an empty row, which could be missing values or a gap; pass { keepEmptyRows: true } or { keepEmptyRows: false }`,
  );
}

/** Whether an empty row at either end of the data could be pandas' row of NaN, and not a spreadsheet's margin. */
function mayHaveRowsOfNaN({ sample, shape, width }: Layout): boolean {
  const floats = sample.flatMap(({ fields }) => shape.numeric.map((column) => fields[column] ?? ""));
  return width > 1 && areWrittenByPython(floats);
}

/** Where every row has a label, an empty row directly below the header is not one of them. */
function mayHaveGapBelowHeader(layout: Layout): boolean {
  const { heading, sample, shape } = layout;
  const isLabelled = shape.numeric.length > 0 && sample.every((row) => shape.kindAt(row, 0) === "text");
  return heading.length > 0 && isLabelled && !mayHaveRowsOfNaN(layout);
}

/**
 * The rows, a block at a time. `takeWhole` is offered each block's text first, and gives the number of lines in
 * it if it has dealt with them. The last block always comes as rows, since it may end in totals or notes.
 */
export function* dataRows(
  layout: Layout,
  takeWhole?: (text: string) => number | undefined,
  takeFooter?: (rows: readonly Row[]) => void,
): Generator<Row[]> {
  const { source, options, separator, firstLine } = layout;
  const splitter = new RowSplitter(separator, firstLine);
  const footer = new Footer(layout.shape, separator);
  const repeats = new RepeatedHeader(layout);
  let hasStarted = (layout.heading.length > 0 || layout.width > 1) && !mayHaveGapBelowHeader(layout);
  let doubtfulEmptyRow: Row | undefined;

  function takeEmpty(row: Row, rows: Row[]): void {
    if (footer.rows.length > 0) return;
    if (options.keepEmptyRows || (layout.width === 1 && row.written === LONE_MISSING)) rows.push(row);
    else if (options.keepEmptyRows === undefined && hasStarted) doubtfulEmptyRow ??= row;
  }

  function rowsIn(text: string): Row[] {
    const rows: Row[] = [];
    for (const row of splitter.split(text, true)) {
      if (repeats.leavesOut(row) || isPassedOver(row, layout)) continue;
      const count = rows.length;
      if (row.filled === 0) takeEmpty(row, rows);
      else if (options.skipFooter === undefined) footer.take(row, rows);
      else rows.push(row);
      if (rows.length === count) continue;
      if (doubtfulEmptyRow) throw emptyRowInDoubt(doubtfulEmptyRow);
      hasStarted = true;
    }
    for (const row of rows) check(row, layout);
    return rows;
  }

  let text = "";
  for (const next of textBlocks(source, options, firstLine - 1)) {
    const needsRows =
      splitter.isInsideQuotes || footer.rows.length > 0 || doubtfulEmptyRow || repeats.mayBeIn(text);
    const lines = needsRows ? undefined : takeWhole?.(text);
    if (lines === undefined) yield rowsIn(text);
    else {
      splitter.line += lines;
      if (/\S/.test(text)) {
        hasStarted = true;
        footer.skipTo(splitter.line - 1);
      }
    }
    text = next;
  }
  yield rowsIn(text);
  if (splitter.isInsideQuotes) throw new Error(`a quote on line ${splitter.line} is never closed`);
  if (footer.rows.length > 0) takeFooter?.(footer.rows);
  else if (doubtfulEmptyRow && mayHaveRowsOfNaN(layout)) throw emptyRowInDoubt(doubtfulEmptyRow);
}
