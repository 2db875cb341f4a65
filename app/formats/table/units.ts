// The rows between a header and its data, such as "s,m/s".
import { warn } from "../io/progress.ts";
import { citedRow, inDoubt } from "./messages.ts";
import type { Row } from "./rows.ts";
import type { Shape } from "./shape.ts";

const IN_BRACKETS = /^[([].*[)\]]$/;
/** No unit, and nanoamperes. Both also stand for a missing value. */
const UNIT_OR_MISSING = /^(?:-{1,3}|[–—]|nA)$/;

/** How many of the rows below the header hold units. */
export function countUnitRows(rows: readonly Row[], shape: Shape): number {
  const hasNumber = (row: Row): boolean => row.fields.some((_, at) => shape.kindAt(row, at) === "number");
  const start = rows.findIndex(hasNumber);
  if (start < 1 || shape.numeric.length === 0) return 0;
  const [first] = rows;
  const fields = first.fields.map((field) => field.trim());
  const numeric = new Set(shape.numeric);
  // A format such as DD.MM.YYYY differs from the dates below it in having no digit.
  const isLabel = (field: string, column: number): boolean =>
    !numeric.has(column) &&
    shape.kindAt(first, column) === "text" &&
    !IN_BRACKETS.test(field) &&
    (/\d/.test(field) || !/\d/.test(rows[start].fields[column] ?? ""));
  if (fields.some(isLabel)) return 0;

  const units = shape.numeric.map((column) => fields[column] ?? "");
  const doubt = (count: number): Error =>
    inDoubt(first, "units or data", `{ unitRows: ${count} } or { unitRows: 0 }`);
  if (!shape.holds(first, "text")) {
    if (units.some((unit) => UNIT_OR_MISSING.test(unit))) throw doubt(1);
    return 0;
  }
  const count = rows.slice(0, start).findLastIndex((row) => shape.holds(row, "text")) + 1;
  // A logger that has no reading yet writes one word, such as ERR, in every column.
  const isOneWord =
    (units.length > 1 || shape.width === 1) &&
    units.every((unit) => unit === units[0] && /\p{L}/u.test(unit) && !IN_BRACKETS.test(unit));
  if (count > 1 || isOneWord) throw doubt(count);
  warn(`${citedRow(first)}, which is left out as a row of units; if it is data, pass { unitRows: 0 }`);
  return 1;
}
