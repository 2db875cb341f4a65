// The rows between a header and its data, such as "s,m/s".
import { warn } from "../io/progress.ts";
import { citedRow, inDoubt, startingAt } from "./messages.ts";
import type { Row } from "./rows.ts";
import type { Shape } from "./shape.ts";

const IN_BRACKETS = /^[([].*[)\]]$/;
/** A dash can mean "has no unit" and nA nanoamperes, but both are also spellings of a missing value. */
const UNIT_OR_MISSING = /^(?:-{1,3}|[–—]|nA)$/;
/** Anything in square brackets, a sign such as ° or $, or a line drawn under a name. */
const UNIT_MARK = /^\[.*\]$|[°%‰℃Å\p{Sc}]|^[-=_]+$/u;
const SI_SYMBOL =
  /^[fpnuµμmcdhkMGT]?(?:[msgAKNJWVCFSTHLlBΩ]|Hz|Pa|mol|eV|Wh|Ah|VA|bar|rad|[Oo]hm|Gy|Sv|Bq)$/u;
const UNIT_WORD =
  /^(?:h|d|hr|min|sec|yr|(?:second|minute|hour|day|year|met(?:er|re)|gram|volt|amp|ampere|watt|ohm|degree|count|byte|pixel|unit)s?|deg[cf]?|celsius|kelvin|percent|pp[mb]|psu|rpm|db[am]?|px|psi|atm|torr|mmhg|nm|lux|in|ft|lbs?|mph|kph|usd|eur|gbp|chf|jpy)$/i;
/** pandas writes a row for each level of the columns' names. */
const MOST_LEVELS = 4;

/** Units are told by their spelling, since a word such as "failed" can stand in the same place. */
function isUnit(field: string): boolean {
  const words = field.match(/\p{L}+/gu);
  return UNIT_MARK.test(field) || !!words?.every((word) => SI_SYMBOL.test(word) || UNIT_WORD.test(word));
}

/** A format such as DD.MM.YYYY, m/d/yy or hh:mm:ss, in any language's letters, above a date or a time. */
function isDateFormat(field: string, below: string): boolean {
  const unrepeated = field.replace(/(\p{L})\1+|\b(?:UTC|GMT)\b/gu, "");
  return unrepeated !== field && /^(?:[dmhsDMHTZ]|[^\p{L}\d])*$/u.test(unrepeated) && /\d\D+\d/.test(below);
}

/** Below several rows of names, pandas writes the name of its index in a row with no values. */
function checkForIndexName(header: Row, rows: readonly Row[], shape: Shape): void {
  const names = header.fields.map((field) => field.trim());
  const indexWidth = names.findIndex((name) => name !== "");
  const place = rows.slice(0, MOST_LEVELS).findIndex(({ filled }) => filled <= indexWidth);
  if (place < 1 || shape.kindAt(rows[place], 0) === "number") return;
  const hasWords = !shape.holds(rows[0], "number");
  if (hasWords || new Set(names.slice(indexWidth)).size < names.length - indexWidth)
    throw inDoubt(
      rows[place],
      "the name of pandas' index or data",
      `{ unitRows: ${place + 1} } or { unitRows: ${hasWords ? place : 0} }`,
    );
}

/** How many of the rows below the header hold units. */
export function countUnitRows(header: Row, rows: readonly Row[], shape: Shape): number {
  if (shape.numeric.length === 0) return 0;
  checkForIndexName(header, rows, shape);
  const hasNumber = (row: Row): boolean => row.fields.some((_, at) => shape.kindAt(row, at) === "number");
  const start = rows.findIndex(hasNumber);
  if (start < 1) return 0;
  const [first] = rows;
  const fields = first.fields.map((field) => field.trim());
  const numeric = new Set(shape.numeric);
  const isFormat = (field: string, column: number): boolean =>
    isDateFormat(field, rows[start].fields[column] ?? "");
  const isLabel = (field: string, column: number): boolean =>
    !numeric.has(column) &&
    shape.kindAt(first, column) === "text" &&
    !IN_BRACKETS.test(field) &&
    !isFormat(field, column);
  if (fields.some(isLabel)) return 0;

  const units = shape.numeric.map((column) => fields[column] ?? "");
  const doubt = (count: number): Error => {
    const lower = count > 1 ? `, or ${startingAt(rows[count - 1].line)}` : "";
    return inDoubt(first, "units or data", `{ unitRows: ${count} } or { unitRows: 0 }${lower}`);
  };
  if (!shape.holds(first, "text")) {
    if (units.some((unit) => UNIT_OR_MISSING.test(unit))) throw doubt(1);
    return 0;
  }
  const count = rows.slice(0, start).findLastIndex((row) => shape.holds(row, "text")) + 1;
  // pandas leaves the index's place blank in each row of names.
  const isSecondHeader = header.fields[0].trim() === "" && fields[0] === "";
  const hasUnit = shape.numeric.some((at) => shape.kindAt(first, at) === "text" && isUnit(fields[at]));
  if (count > 1 || !(hasUnit || isSecondHeader || fields.some(isFormat))) throw doubt(count);
  warn(`${citedRow(first)}, which is left out as a row of units; if it is data, pass { unitRows: 0 }`);
  return 1;
}
