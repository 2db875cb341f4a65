// Serves the rows of one table's file, and opens it again when it or its options change.
import { setImmediate } from "node:timers/promises";
import { faultText, readFile } from "../../formats/file-call.ts";
import type { Options } from "../../formats/format.ts";
import { formatToRead } from "../../formats/formats.ts";
import { stampsOf } from "../../formats/io/stamp.ts";
import { npy } from "../../formats/numpy/format.ts";
import { recordRows } from "../../formats/numpy/record-rows.ts";
import { parquet } from "../../formats/parquet/format.ts";
import { parquetRows } from "../../formats/parquet/rows.ts";
import { table } from "../../formats/table/format.ts";
import type { RowSource } from "../../formats/table/row-source.ts";
import { firstLines, textRows } from "../../formats/table/text-rows.ts";
import { LONGEST_CELL, type NumberedLine, type RowBlock, type Stretch } from "../../protocol/table.ts";

/** How long the first answer waits for rows to be counted, so that a small table comes whole. */
const PATIENCE_MILLISECONDS = 100;

let open: { readonly key: string; readonly source: RowSource } | undefined;

function rowSourceOf(path: string, options: Options): RowSource {
  try {
    return readFile(path, (file) => {
      const format = formatToRead(file);
      if (format === table) return textRows(file, options);
      if (format === parquet) return parquetRows(file);
      if (format === npy) return recordRows(format.read(file, options));
      throw new Error("it is not a table");
    });
  } catch (cause) {
    throw new Error(faultText(cause, path), { cause });
  }
}

async function countRows(source: RowSource): Promise<void> {
  const patience = performance.now() + PATIENCE_MILLISECONDS;
  while (open?.source === source && source.advance?.())
    if (performance.now() > patience) await setImmediate();
}

const shortened = (cell: string | null): string | null =>
  cell && cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL)}…` : cell;

export async function readRows(
  path: string,
  options: Options,
  rows: Stretch,
  columns: Stretch,
): Promise<RowBlock> {
  const key = JSON.stringify([[...(await stampsOf([path]))], options]);
  if (open?.key !== key) {
    open = undefined;
    open = { key, source: rowSourceOf(path, options) };
    void countRows(open.source);
  }
  const { source } = open;
  const state = source.state();
  const within = ({ start, count }: Stretch, size: number): Stretch => {
    const first = Math.min(start, size);
    return { start: first, count: Math.min(count, size - first) };
  };
  const [down, across] = [within(rows, state.rowCount), within(columns, state.columnCount)];
  return {
    ...state,
    firstRow: down.start,
    firstColumn: across.start,
    columns: Array.from({ length: across.count }, (_, offset) => {
      const column = source.read(across.start + offset, down);
      return { ...column, cells: column.cells.map(shortened) };
    }),
  };
}

/** Null for a file that is no table of text. */
export function readLines(path: string, options: Options, around?: number): NumberedLine[] | null {
  return readFile(path, (file) => (formatToRead(file) === table ? firstLines(file, options, around) : null));
}
