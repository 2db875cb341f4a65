// A table's file as rows of text, and the options that say how a table of text is read.
import { z } from "zod";

/** The reader names this function whenever a table has columns that its matrix leaves out, or that keep it from having one. */
export const saysMoreIsInRows = (message: string): boolean => message.includes("torch.readTable");

/** The most rows, and the most columns, that one request gives. */
export const MOST_CELLS_ACROSS = 200;
/** A longer cell is cut short, and ends in an ellipsis. */
export const LONGEST_CELL = 2000;

const text = z.string().max(1000);
const count = z.int().nonnegative();

/** Those of `torch.load` that the window can set. */
export const tableOptions = z
  .strictObject({
    separator: text,
    decimal: text,
    header: z.boolean(),
    skipRows: count,
    skipFooter: count,
    unitRows: count,
    missing: z.array(text).max(100),
    textColumns: z.array(text).max(1000),
    encoding: text,
    keepEmptyRows: z.boolean(),
    keepComments: z.boolean(),
    keepRepeatedHeaders: z.boolean(),
    roundIntegers: z.boolean(),
  })
  .partial();

export type TabOptions = z.infer<typeof tableOptions>;

const stretch = z.strictObject({ start: count, count: count.max(MOST_CELLS_ACROSS) });
export const cellRange = { rows: stretch, columns: stretch };
export type Stretch = z.infer<typeof stretch>;

export interface ColumnCells {
  readonly name: string;
  /** Such as "int64" or "timestamp". A table of text has none. */
  readonly type?: string;
  readonly isNumeric: boolean;
  /** Null for a value that is missing. */
  readonly cells: readonly (string | null)[];
  /** Why these cells cannot be read. */
  readonly fault?: string;
}

/** The part of a range that the table has. */
export interface RowBlock {
  readonly firstRow: number;
  readonly firstColumn: number;
  readonly columns: readonly ColumnCells[];
  readonly columnCount: number;
  /** So far. A table of text is counted as it is read, and `progress` is then from 0 to 1. */
  readonly rowCount: number;
  readonly progress?: number;
  /** Why no more rows can be read. */
  readonly fault?: string;
  readonly notes: readonly string[];
}

export interface NumberedLine {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}
