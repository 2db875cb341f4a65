// R, Python's csv module and Kindling's writer can quote text and leave numbers bare, so quotes say which is which.
import { isZeroPadded, type Kind, type MissingValues } from "./numbers.ts";
import type { Row } from "./rows.ts";

/** Papa Parse does not say which fields had quotes. */
export function quotesOf({ written, fields }: Row, separator: string): boolean[] {
  let start = 0;
  return fields.map((field) => {
    const isQuoted = written[start] === '"';
    const length = isQuoted ? field.replaceAll('"', '""').length + 2 : field.length;
    start = written.indexOf(separator, start + length) + 1;
    return isQuoted;
  });
}

/** A number such as "1,234.5" has quotes because of what is in it, so they say nothing. */
export const needsItsQuotes = (number: string): boolean => /[,\s]/.test(number.trim());

interface Quoting {
  /** Of every field, with those that quotes mark as text. */
  readonly kinds: readonly (readonly Kind[])[];
  readonly textColumns: ReadonlySet<number>;
}

export function readQuoting(rows: readonly Row[], separator: string, missing: MissingValues): Quoting {
  const kinds = rows.map(({ fields }) => fields.map((field) => missing.kindOf(field.trim())));
  const quotes = rows.map((row) => quotesOf(row, separator));
  const isMarked = (row: number, column: number): boolean =>
    quotes[row][column] && !(kinds[row][column] === "number" && needsItsQuotes(rows[row].fields[column]));
  // Some programs quote every field.
  const hasBare = rows.some(({ fields }, row) =>
    fields.some((field, at) => field.trim() && !quotes[row][at]),
  );
  const textColumns = new Set<number>();
  rows[0].fields.forEach((name, column) => {
    if (!isMarked(0, column)) return;
    const isText = (row: Kind[], index: number): boolean =>
      row[column] === "text" || (column < row.length && isMarked(index, column));
    const hasCode = rows.some(({ fields }, row) => row > 0 && isZeroPadded(fields[column] ?? ""));
    if ((hasBare || hasCode) && rows.length > 1 && kinds.every(isText)) {
      textColumns.add(column);
      for (const row of kinds) if (column < row.length) row[column] = "text";
    } else if (name !== "" && kinds.at(1)?.[column] === "number" && !quotes[1][column])
      kinds[0][column] = "text";
  });
  return { kinds, textColumns };
}
