// Names can be numbers: years, wavelengths, learning rates, or pandas' 0, 1, 2.
import { areFloats, respelled, type Kind } from "./numbers.ts";

export type Role = "names" | "data" | "in doubt";

/** Whether a first row is plainly data depends on no more rows than these, so that the writer can tell too. */
export const ROWS_COMPARED = 5;
/** Fewer numbers are too often in order by chance. */
const FEWEST_ORDERED = 8;
/** Nobody spells a name as +0 or -04, which is our writer's mark, or as 4.0e+02, which is numpy.savetxt's way. */
const SPELT_AS_DATA = /^\+|^-0\d|\.\d+e[+-]\d\d$/;

export const markedAsData = (number: string): string =>
  number.startsWith("-") ? `-0${number.slice(1)}` : `+${number}`;

const stepsOf = (values: readonly number[]): number[] =>
  values.slice(1).map((value, at) => value - values[at]);
const rises = (values: readonly number[]): boolean =>
  values.length > 1 && stepsOf(values).every((step) => step > 0);
const isOrdered = (values: readonly number[]): boolean => rises(values) || rises(values.toReversed());
const isEven = (values: readonly number[]): boolean =>
  values.length > 2 &&
  stepsOf(values).every((step, _, [first]) => step !== 0 && Math.abs(step / first - 1) < 1e-3);
const areYears = (values: readonly number[]): boolean =>
  values.length > 0 && values.every((value) => Number.isInteger(value) && value >= 1800 && value <= 2200);
const arePowersOfTen = (values: readonly number[]): boolean =>
  values.every((value) => Number.isInteger(Math.log10(value)));
const counts = (fields: readonly string[]): boolean =>
  fields.length > 0 && fields.every((field, place) => field === String(place));
const valueOf = (field: string): number => Number(respelled(field, ".") ?? respelled(field, ","));
const placesOf = (field: string): number => /[.,](\d+)/.exec(field)?.[1].length ?? 0;

type Rows = readonly (readonly string[])[];
type Kinds = readonly (readonly Kind[])[];

/** For a first row of 0, 1, 2 and so on, which is the header that pandas gives to unnamed columns. */
function roleOfCounting(rows: Rows, kinds: Kinds): Role {
  const [first] = rows;
  const below = [...rows.keys()].filter((row) => !counts(rows[row]));
  const isText = (column: number): boolean =>
    below.length > 0 && below.every((row) => kinds[row][column] === "text");
  const holdsFloats = (column: number): boolean => areFloats(below.map((row) => rows[row][column] ?? ""));
  const columns = [...first.keys()];
  if (columns.length > 1 && columns.some(isText)) return "names";
  // A function that is sampled from zero can start with 0,1,2 too.
  const isSeries = rises([0, ...below.map((row) => valueOf(rows[row][0]))]);
  return columns.length > 2 && !isSeries && columns.some(holdsFloats) ? "names" : "in doubt";
}

/** Whether the numbers make a pattern that the rows below them do not share. */
function standsOut(written: readonly string[], below: Rows, hasLabel: boolean): boolean {
  const numbers = written.map(valueOf);
  const isAlone = (test: (values: readonly number[]) => boolean): boolean =>
    test(numbers) && !below.some((row) => test(row.map(valueOf)));
  if (numbers.length === 1) return hasLabel && isAlone(areYears);
  if (!isOrdered(numbers)) return false;
  const count = numbers.length + Number(hasLabel);
  const places = written.reduce((most, field) => Math.max(most, placesOf(field)), 0);
  const isRounder = below.every((row) => row.length > 0 && row.every((field) => placesOf(field) > places));
  return (
    isAlone(areYears) ||
    (count >= 3 && (isRounder || isAlone(arePowersOfTen))) ||
    (count >= 4 && isAlone(isEven)) ||
    (count >= FEWEST_ORDERED && isAlone(isOrdered))
  );
}

/** For a first row that has numbers. `hasWord` says whether it has a word above a column of numbers, too. */
export function roleOfFirstRow(rows: Rows, kinds: Kinds, hasWord: boolean): Role {
  const [written, ...below] = rows
    .slice(0, ROWS_COMPARED)
    .map((fields, row) =>
      fields.filter((_, column) => kinds[0][column] === "number" && kinds[row][column] === "number"),
    );
  const numbers = written.map(valueOf);
  if (hasWord) return isEven(numbers) || areYears(numbers) ? "names" : "in doubt";
  if (rows.length === 1 || SPELT_AS_DATA.test(written[0]) || !numbers.every(Number.isFinite)) return "data";

  const [[corner, ...others], [belowCorner]] = rows;
  if (counts(rows[0])) return roleOfCounting(rows, kinds);
  const hasLabels = kinds[1][0] === "text";
  if (corner === "") {
    // pandas gives its index no name.
    const hasIndex = hasLabels || belowCorner === "0";
    if (counts(others) ? hasIndex || others.length > 2 : hasIndex && isOrdered(numbers)) return "names";
    if (hasLabels || counts(others) || isOrdered(numbers)) return "in doubt";
  }
  if (hasLabels && counts(others)) return "in doubt";
  if (!standsOut(written, below, hasLabels)) return "data";
  const isRun = isEven(numbers) || Math.abs(numbers[1] - numbers[0]) === 1;
  const hasYearsBelow = below.some((row) => areYears(row.map(valueOf)));
  return hasLabels && areYears(numbers) && isRun && !hasYearsBelow ? "names" : "in doubt";
}
