import type { ColumnCells, RowBlock, Stretch } from "../../protocol/table.ts";

/** A table whose cells are read as text, a few at a time. It outlasts its open file. */
export interface RowSource {
  /** Reads on for a moment, if the rows are still being counted, and says whether they are. */
  readonly advance?: () => boolean;
  readonly state: () => Pick<RowBlock, "rowCount" | "columnCount" | "progress" | "fault" | "notes">;
  /** For rows and a column that the table has. */
  readonly read: (column: number, rows: Stretch) => ColumnCells;
}
