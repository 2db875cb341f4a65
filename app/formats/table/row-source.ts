import { type ColumnCells, LONGEST_CELL, type RowBlock, type Stretch } from "../../protocol/table.ts";
import { elementText } from "../../text/numbers.ts";
import { readExact } from "../../torch/elements/read.ts";
import { select } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";

/** A table whose cells are read as text, a few at a time. It outlasts its open file. */
export interface RowSource {
  /** Reads on for a moment, if the rows are still being counted, and says whether they are. */
  readonly advance?: () => boolean;
  readonly state: () => Pick<RowBlock, "rowCount" | "columnCount" | "progress" | "fault" | "notes">;
  /** For rows and a column that the table has. */
  readonly read: (column: number, rows: Stretch) => ColumnCells;
}

export type Cell = ColumnCells["cells"][number];
export type List = Tensor | readonly unknown[];

export const lengthOf = (value: unknown): number | undefined =>
  value instanceof Tensor ? value.sizes.at(0) : Array.isArray(value) ? value.length : undefined;

export const itemOf = (list: List, index: number): unknown =>
  list instanceof Tensor ? select(list, 0, index) : list[index];

/** Bytes are hexadecimal. No more of a list is spelled than a cell can hold. */
export function cellOf(value: unknown, isItem = false): Cell {
  const length = lengthOf(value);
  if (length !== undefined) {
    let text = "";
    for (let index = 0; index < length && text.length <= LONGEST_CELL; index++)
      text += `${index > 0 ? ", " : ""}${cellOf(itemOf(value as List, index), true) ?? "null"}`;
    return `[${text}]`;
  }
  if (value instanceof Tensor) return elementText(readExact(value), 0, value.dtype);
  if (value instanceof Uint8Array) return Buffer.from(value.subarray(0, LONGEST_CELL)).toString("hex");
  if (typeof value === "string" && !isItem) return value;
  return value === null ? null : typeof value === "bigint" ? String(value) : JSON.stringify(value);
}
