import { visible } from "../protocol/plain-text.ts";

/** A name comes from a file, and must not be able to steer the terminal. */
export function printable(name: string): string {
  return visible(name) || "-";
}

/** Aligned columns, of which the first `textColumns` are flush left. */
export function textTable(header: string[], rows: string[][], textColumns: number): string {
  const widths = header.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column].length), title.length),
  );
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return [header, ...rows].map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
