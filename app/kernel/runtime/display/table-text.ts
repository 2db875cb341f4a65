import { visible } from "../../../protocol/plain-text.ts";

const GAP = "...";
const LONGEST_NAME = 24;

/** Puts a row of names over a printed matrix or vector, whose middle columns may have been left out. */
export function withColumnNames(printed: string, names: readonly string[]): string {
  const lines = printed.split("\n");
  const rows = lines.slice(0, -1).map((line) => line.trim().split(/ +/));
  if (rows.length === 0) return printed;
  const gap = rows[0].indexOf(GAP);
  const shown = gap < 0 ? names : [...names.slice(0, gap), GAP, ...names.slice(gap + 1 - rows[0].length)];
  const header = shown.map((name) => {
    const text = visible(name.replace(/[\t\r\n]/g, " "));
    return text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 1)}…` : text;
  });
  const table = [header, ...rows];
  const widths = header.map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const aligned = table.map((row) => row.map((text, column) => text.padStart(widths[column])).join("  "));
  return [...aligned, lines.at(-1)].join("\n");
}
