// One pass over the rows of data.
import type { Layout } from "./layout.ts";
import { RowSplitter, isLikeComment, type Row } from "./rows.ts";
import { textBlocks } from "./text.ts";

function isData(row: Row, { required, width, names }: Layout): boolean {
  const { line, fields, filled } = row;
  if (row.isComment || (filled === 0 && width > 1)) return false;
  if (row.hasBadQuote)
    throw new Error(`line ${line} has text after a closing quote; a quote inside quotes is written twice`);
  if (fields.length >= required && filled <= width) return true;
  if (isLikeComment(row)) return false;
  const count = `${fields.length} ${fields.length === 1 ? "field" : "fields"}`;
  throw new Error(
    `line ${line} has ${count}, but ${names ? "the header" : "the first row"} has ${required}; correct the line, or if the table starts lower or is split wrongly, pass skipRows or separator`,
  );
}

/**
 * The rows, a block at a time. `takeWhole` is offered each block's text first, and gives the number of lines in
 * it if it has dealt with them. The last block always comes as rows, since it may end in totals.
 */
export function* dataRows(
  layout: Layout,
  takeWhole?: (text: string) => number | undefined,
): Generator<Row[]> {
  const { source, options, separator, firstLine } = layout;
  const splitter = new RowSplitter(separator, firstLine);
  const rowsIn = (text: string): Row[] => splitter.split(text).filter((row) => isData(row, layout));
  let text = "";
  for (const next of textBlocks(source, options.encoding, firstLine - 1)) {
    const lines = splitter.isInsideQuotes ? undefined : takeWhole?.(text);
    if (lines === undefined) yield rowsIn(text);
    else splitter.line += lines;
    text = next;
  }
  yield rowsIn(text);
  if (splitter.isInsideQuotes) throw new Error(`a quote on line ${splitter.line} is never closed`);
}
