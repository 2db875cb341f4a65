// What a table's rows look like, by which data is told from the comments and notes around it.
import type { Kind, MissingValues } from "./numbers.ts";
import type { Row } from "./rows.ts";

/** The columns that hold mostly numbers, from the first full row that has any. */
export function numericColumns(kinds: readonly (readonly Kind[])[], width: number): number[] {
  const first = kinds.findIndex((row) => row.length >= width && row.includes("number"));
  const body = first < 0 ? [] : kinds.slice(first);
  const count = (column: number, kind: Kind): number => body.filter((row) => row[column] === kind).length;
  return [...Array(width).keys()].filter(
    (column) => count(column, "number") >= Math.max(1, count(column, "text")),
  );
}

export class Shape {
  readonly numeric: readonly number[];

  constructor(
    rows: readonly Row[],
    readonly width: number,
    private readonly missing: MissingValues,
    private readonly textColumns: ReadonlySet<number>,
  ) {
    const kinds = rows
      .filter((row) => this.hasWidth(row))
      .map((row) => row.fields.map((_, column) => this.kindAt(row, column)));
    this.numeric = numericColumns(kinds, width);
  }

  get hasLabels(): boolean {
    return this.numeric[0] !== 0;
  }

  kindAt({ fields }: Row, column: number): Kind {
    return this.textColumns.has(column) ? "text" : this.missing.kindOf(fields[column]?.trim() ?? "");
  }

  hasWidth({ fields, filled }: Row): boolean {
    return fields.length >= this.width && filled <= this.width;
  }

  /** Whether the row has this kind of field in a column of numbers. */
  holds(row: Row, kind: Kind): boolean {
    return this.numeric.some((column) => this.kindAt(row, column) === kind);
  }

  fits(row: Row): boolean {
    return this.hasWidth(row) && this.holds(row, "number") && !this.holds(row, "text");
  }

  /** "#" is a token in a vocabulary, and "# of cases" a label. */
  isComment(row: Row): boolean {
    const mayBeRow = this.hasLabels && this.width > 1 && this.hasWidth(row) && !this.holds(row, "text");
    return row.isComment && !mayBeRow;
  }
}
