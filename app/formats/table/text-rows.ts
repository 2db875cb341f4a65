// A table of text as rows, with each field as the file writes it. Rows are kept in compressed blocks, outside the heap.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { NumberedLine, Stretch } from "../../protocol/table.ts";
import { faultText } from "../file-call.ts";
import type { Options } from "../format.ts";
import { Source } from "../io/source.ts";
import { dataRows } from "./body.ts";
import { textOf } from "./guard.ts";
import { findLayout } from "./layout.ts";
import { citedRow } from "./messages.ts";
import { tableOptions } from "./options.ts";
import { quotesOf } from "./quoting.ts";
import type { RowSource } from "./row-source.ts";
import { LINE_END, textBlocks } from "./text.ts";

const NOT_UTF8 = "some of this text is not UTF-8. Choose its encoding under Options";

interface Block {
  readonly start: number;
  readonly end: number;
  readonly packed: Buffer;
}

export function textRows(file: Source, options: Options): RowSource {
  const layout = findLayout(Source.ofBytes(file.packedBytes(), file.path), tableOptions(options));
  const { names = [], width, separator, shape } = layout;
  const numeric = new Set(shape.numeric);
  const [blocks, notes]: [Block[], string[]] = [[], []];
  const rest = dataRows(layout, undefined, ([first]) =>
    notes.push(`${citedRow(first)}, which is taken for a footer and left out`),
  );
  let [rowCount, characters, isRead] = [0, 0, false];
  let fault: string | undefined;
  let unpacked = new Map<Block, string[][]>();

  function noteEncoding(text: string): void {
    if (!options.encoding && text.includes("\ufffd") && !notes.includes(NOT_UTF8)) notes.push(NOT_UTF8);
  }
  noteEncoding(names.join());

  function readBlock(): void {
    const next = rest.next();
    if (next.done) isRead = true;
    if (next.done || next.value.length === 0) return;
    const fields = next.value.map((row) => {
      characters += row.written.length;
      const quotes = row.written.includes('"') ? quotesOf(row, separator) : [];
      return row.fields.slice(0, width).map((field, column) => textOf(field, quotes[column]));
    });
    const text = JSON.stringify(fields);
    noteEncoding(text);
    const packed = Buffer.from(deflateRawSync(text, { level: 1 }));
    blocks.push({ start: rowCount, end: (rowCount += fields.length), packed });
  }

  function fieldsOf({ start, count }: Stretch): string[][] {
    const wanted = blocks.filter((block) => block.end > start && block.start < start + count);
    const unpack = ({ packed }: Block): string[][] =>
      JSON.parse(inflateRawSync(packed).toString()) as string[][];
    unpacked = new Map(wanted.map((block) => [block, unpacked.get(block) ?? unpack(block)]));
    return [...unpacked].flatMap(([block, rows]) =>
      rows.slice(Math.max(start - block.start, 0), start + count - block.start),
    );
  }

  return {
    advance() {
      try {
        readBlock();
      } catch (error) {
        [fault, isRead] = [faultText(error), true];
      }
      return !isRead;
    },
    state: () => ({
      rowCount,
      columnCount: width,
      progress: isRead ? undefined : Math.min(characters / file.size, 1),
      fault,
      notes,
    }),
    read: (column, rows) => ({
      name: names[column] ?? "",
      isNumeric: numeric.has(column),
      cells: fieldsOf(rows).map((fields) => fields[column] ?? ""),
    }),
  };
}

const FIRST_LINES = 40;
/** Fewer come before a line that lies further down, so that both are in sight. */
const LEADING_LINES = 12;
const LINES_AROUND = 3;
const LONGEST_LINE = 500;

/** The file's first lines, and those around one further down. */
export function firstLines(source: Source, options: Options, around = 0): NumberedLine[] {
  const lines: NumberedLine[] = [];
  const leading = around > 2 * LEADING_LINES ? LEADING_LINES : FIRST_LINES;
  let number = 0;
  for (const block of textBlocks(source, tableOptions({ encoding: options.encoding }))) {
    for (const text of block.split(LINE_END).slice(0, -1)) {
      if (++number > Math.max(leading, around + LINES_AROUND)) return lines;
      if (number <= leading || number >= around - LINES_AROUND)
        lines.push({ number, text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text });
    }
  }
  return lines;
}
