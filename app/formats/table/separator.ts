// Finds the separator under which the top of a file looks most like a table.
import { inDoubt } from "./messages.ts";
import { respelled, type MissingValues } from "./numbers.ts";
import type { Decimal } from "./options.ts";
import { quotesOf } from "./quoting.ts";
import { NO_SEPARATOR, RowSplitter, type Row } from "./rows.ts";

/** A tie goes to the earlier one, which is the less likely to turn up inside a field. */
const CANDIDATES = ["\t", ";", "|", ",", NO_SEPARATOR, " "];
const STRAY_MARKS = ["\t", ";", "|", ",", '"'];

interface Clues {
  readonly missing: MissingValues;
  readonly decimal: Decimal | undefined;
  readonly isTxt: boolean;
}

/** The length that most rows have, among those of at least `least` fields. */
export function usualWidth(rows: readonly Row[], least = 1): number {
  const counts = new Map<number, number>();
  let usual = least;
  for (const { length } of rows.map(({ fields }) => fields)) {
    if (length < least) continue;
    const count = (counts.get(length) ?? 0) + 1;
    counts.set(length, count);
    if (count >= (counts.get(usual) ?? 0)) usual = length;
  }
  return usual;
}

/** A field that reads as a value raises a separator's score. One that another separator would split lowers it. */
function fieldScore(field: string, separator: string, { missing, decimal }: Clues): number {
  const isValue = (text: string): boolean => missing.kindOf(text) !== "text";
  const hasStray = STRAY_MARKS.some((mark) => mark !== separator && mark !== decimal && field.includes(mark));
  if (separator !== NO_SEPARATOR) return isValue(field) ? 1 : -Number(hasStray);
  if (hasStray || (field.includes(" ") && field.split(/ +/, 100).every(isValue))) return -1;
  return Number(isValue(field));
}

function score(rows: readonly Row[], separator: string, clues: Clues): number {
  const width = usualWidth(rows, separator === NO_SEPARATOR ? 1 : 2);
  // Any text fits in one column, and much text has spaces, so a fit means less for those two.
  const fit =
    separator === " " && clues.isTxt ? 0.6 : separator === " " || separator === NO_SEPARATOR ? 0.5 : 1;
  const fitting = rows.filter(
    ({ fields, filled, hasBadQuote }) =>
      !hasBadQuote && (fields.length === width || (filled > 1 && filled <= width && fields.length > width)),
  );
  if (fitting.length === 0) return -Infinity;
  const scores = fitting.map(({ fields, written }) => {
    const judged = fields.slice(0, 100).map((field) => {
      const value = fieldScore(field.trim(), separator, clues);
      // Between quotes, a field may hold anything.
      return value < 0 && written.includes(`"${field.replaceAll('"', '""')}"`) ? 0 : value;
    });
    return fit + judged.reduce((sum, value) => sum + value) / judged.length;
  });
  return scores.reduce((sum, value) => sum + value);
}

/** One name above numbers such as 1,5 or 1 234 is one column, though a separator would split them evenly. */
function isOneNamedColumn(lines: readonly Row[], separator: string, missing: MissingValues): boolean {
  const [name, ...values] = lines.map(({ fields }) => fields[0].trim());
  return (
    values.length > 0 &&
    !name.includes(separator) &&
    missing.kindOf(name) === "text" &&
    values.every((value) => missing.kindOf(value) !== "text")
  );
}

/** Commas split "1,5 2,5" evenly, but into fields such as "5 2". */
function hasSpacedDecimals(rowsByComma: readonly Row[]): boolean {
  const width = usualWidth(rowsByComma, 2);
  const lines = rowsByComma.filter(({ fields }) => fields.length === width).map(({ written }) => written);
  const isDecimal = (word: string): boolean => !word.includes(",") || respelled(word, ",") !== undefined;
  return (
    lines.some((line) => /,\d+(?:e[+-]?\d+)?[ \t]+[+−-]?\d/i.test(line)) &&
    lines.every((line) => line.split(/\s+/).every(isDecimal))
  );
}

/** Where the comma is the decimal mark, it can separate only in a file that quotes its fields. */
function mayCommasSeparate(rows: readonly Row[], decimal: Decimal | undefined): boolean {
  if (decimal !== ",") return decimal === "." || !hasSpacedDecimals(rows);
  return rows.some((row) => row.filled > 1 && !row.hasBadQuote && quotesOf(row, ",").includes(true));
}

export function findSeparator(sample: string, firstLine: number, clues: Clues): string {
  const { missing, decimal } = clues;
  const rowsBy = (separator: string): Row[] =>
    new RowSplitter(separator, firstLine).split(sample).filter(({ isComment }) => !isComment);
  const scores = CANDIDATES.map((separator) => {
    const rows = rowsBy(separator);
    return separator === "," && !mayCommasSeparate(rows, decimal) ? -Infinity : score(rows, separator, clues);
  });
  const best = CANDIDATES[scores.indexOf(Math.max(...scores))];
  const lines = best === "," || best === " " ? rowsBy(NO_SEPARATOR) : [];
  if (lines.length === 0 || !isOneNamedColumn(lines, best, missing)) return best;
  if (decimal) return NO_SEPARATOR;
  throw inDoubt(
    lines[1],
    "one number or several",
    `{ decimal: "," }, { decimal: "." } or { separator: "${best}" }`,
  );
}
