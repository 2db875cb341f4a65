// One pass over the rows of data.
import { Footer } from "./footer.ts";
import type { Layout } from "./layout.ts";
import type { Remarks } from "./remarks.ts";
import { LONE_MISSING, RowSplitter, isLikeComment, type Row } from "./rows.ts";
import { textBlocks } from "./text.ts";

function check(row: Row, { required, width, names }: Layout): void {
  const { line, fields, filled } = row;
  if (row.hasBadQuote)
    throw new Error(`line ${line} has text after a closing quote; a quote inside quotes is written twice`);
  if (filled === 0 || (fields.length >= required && filled <= width)) return;
  const count = `${fields.length} ${fields.length === 1 ? "field" : "fields"}`;
  throw new Error(
    `line ${line} has ${count}, but ${names ? "the header" : "the first row"} has ${required}; correct the line, or if the table starts lower or is split wrongly, pass skipRows or separator`,
  );
}

function isPassedOver(row: Row, { required, width, shape }: Layout): boolean {
  const { fields, filled } = row;
  // Only in a lone column can a blank line be a row.
  if (filled === 0) return width > 1 && fields.length === 1;
  return shape.isComment(row) || ((fields.length < required || filled > width) && isLikeComment(row));
}

/**
 * The rows, a block at a time. `takeWhole` is offered each block's text first, and gives the number of lines in
 * it if it has dealt with them. The last block always comes as rows, since it may end in totals or notes.
 */
export function* dataRows(
  layout: Layout,
  takeWhole?: (text: string) => number | undefined,
  remarks?: Remarks,
): Generator<Row[]> {
  const { source, options, separator, firstLine } = layout;
  const splitter = new RowSplitter(separator, firstLine);
  const footer = new Footer(layout.shape, separator);
  const rowsIn = (text: string): Row[] => {
    const rows: Row[] = [];
    for (const row of splitter.split(text, true)) {
      if (isPassedOver(row, layout)) continue;
      const count = rows.length;
      if (row.filled > 0) footer.take(row, rows);
      else if (footer.rows.length > 0) continue;
      else if (options.keepEmptyRows || (layout.width === 1 && row.written === LONE_MISSING)) rows.push(row);
      else remarks?.sawEmpty(row);
      if (rows.length > count) remarks?.sawData(row);
    }
    for (const row of rows) check(row, layout);
    return rows;
  };
  let text = "";
  for (const next of textBlocks(source, options.encoding, firstLine - 1)) {
    const lines = splitter.isInsideQuotes || footer.rows.length > 0 ? undefined : takeWhole?.(text);
    if (lines === undefined) yield rowsIn(text);
    else {
      splitter.line += lines;
      if (/\S/.test(text)) {
        remarks?.sawData();
        footer.skipTo(splitter.line - 1);
      }
    }
    text = next;
  }
  yield rowsIn(text);
  if (splitter.isInsideQuotes) throw new Error(`a quote on line ${splitter.line} is never closed`);
  remarks?.report(footer.rows);
}
