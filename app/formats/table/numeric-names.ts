// Names can be numbers: years, wavelengths, learning rates, or the column numbers that pandas writes.
// A first row of numbers is data if it is like the rows below it, and in doubt if it is not.
import { areFloats, areWrittenByPython, respelled, type Kind } from "./numbers.ts";

type Role = "names" | "data" | "in doubt";

/** Whether a first row is plainly data depends on no more rows than these, so that the writer can tell too. */
export const ROWS_COMPARED = 5;
/** Nobody spells a name as +0 or -04, which is our writer's mark, or as 4.0e+02, which is numpy.savetxt's way. */
const SPELT_AS_DATA = /^\+|^-0\d|\.\d+e[+-]\d\d$/;

export const markedAsData = (number: string): string =>
  number.startsWith("-") ? `-0${number.slice(1)}` : `+${number}`;

type Rows = readonly (readonly string[])[];
type Kinds = readonly (readonly Kind[])[];
type Series = (values: readonly number[]) => boolean;

const stepsOf = (values: readonly number[]): number[] =>
  values.slice(1).map((value, at) => value - values[at]);
const rises: Series = (values) => values.length > 1 && stepsOf(values).every((step) => step > 0);
const isOrdered: Series = (values) => rises(values) || rises(values.toReversed());
const isEven: Series = (values) =>
  values.length > 2 && stepsOf(values).every((step, _, [first]) => Math.abs(step / first - 1) < 1e-3);
const areYears: Series = (values) =>
  values.length > 0 && values.every((value) => Number.isInteger(value) && value >= 1800 && value <= 2200);
const arePowersOfTen: Series = (values) => values.every((value) => Number.isInteger(Math.log10(value)));

/** The kinds of series that names form, each with the least length at which it is unlikely to be chance. */
const SERIES: readonly (readonly [Series, fewestFields: number])[] = [
  [areYears, 2],
  [arePowersOfTen, 3],
  [isEven, 4],
  [isOrdered, 8],
];

const countsFrom = (start: number, fields: readonly string[]): boolean =>
  fields.length > 0 && fields.every((field, place) => field === String(start + place));
const valueOf = (field: string): number => Number(respelled(field, ".") ?? respelled(field, ","));
const isWhole = (field: string): boolean => /^-?\d+$/.test(field);
const placesOf = (field: string): number => /[.,](\d+)/.exec(field)?.[1].length ?? 0;
const columnOf = (rows: Rows, column: number): string[] => rows.map((fields) => fields[column] ?? "");

/** Whole numbers above a column of fractions, or a series such as 0.1,0.5,0.9 above longer fractions. */
function isRounder(first: readonly string[], below: Rows, fieldCount: number): boolean {
  const columns = first.map((_, column) =>
    columnOf(below, column).filter((field) => Number.isFinite(valueOf(field))),
  );
  // Whether the fields have long fractions. One or two digits, as in a small table typed by hand, are no evidence.
  const hasFractions = (fields: string[]): boolean =>
    areFloats(fields) && (fields.length > 2 || placesOf(fields[0]) > 2);
  if (first.every(isWhole) && columns.some(hasFractions)) return true;
  const places = first.reduce((most, field) => Math.max(most, placesOf(field)), 0);
  return (
    fieldCount > 2 &&
    isOrdered(first.map(valueOf)) &&
    columns.every((fields) => fields.length > 0 && fields.every((field) => placesOf(field) > places))
  );
}

/** Whether the first row is a series, and most rows below it are not. */
function isLoneSeries(first: readonly string[], below: Rows, fieldCount: number): boolean {
  const numbers = first.map(valueOf);
  const isLone = (series: Series): boolean =>
    series(numbers) && 2 * below.filter((fields) => series(fields.map(valueOf))).length < below.length;
  if (numbers.length > 1 && !isOrdered(numbers)) return false;
  // Three of pandas' column numbers, such as 1,2,3. A small matrix typed by hand often starts so too.
  if (below.length > 2 && countsFrom(numbers[0], first) && isLone(isEven)) return true;
  return SERIES.some(([series, fewestFields]) => fieldCount >= fewestFields && isLone(series));
}

/** Whether a first row of 0,1,2 can only be the header that pandas gives to unnamed columns. */
function isPandasHeader([first, ...others]: Rows, hasTextBelow: boolean): boolean {
  const below = others.filter((fields) => !countsFrom(0, fields));
  // A simulation can start from 0,1 or 0,1,2 too. Its first column is then usually the time.
  if (first.length < 3 || rises([0, ...columnOf(below, 0).map(valueOf)])) return hasTextBelow;
  return hasTextBelow || first.some((_, column) => areWrittenByPython(columnOf(below, column)));
}

interface Clues {
  /** Whether the first row has a word above a column of numbers. */
  readonly hasWord: boolean;
  /** Whether the file is laid out as numpy.savetxt does by default, and pandas does not. */
  readonly isLikeSavetxt: boolean;
}

/** For a first row that has numbers. */
export function roleOfFirstRow(rows: Rows, kinds: Kinds, { hasWord, isLikeSavetxt }: Clues): Role {
  const top = rows.slice(0, ROWS_COMPARED);
  const numeric = [...rows[0].keys()].filter((column) => kinds[0][column] === "number");
  const [first, ...below] = top.map((fields) => numeric.map((column) => fields[column] ?? ""));
  const numbers = first.map(valueOf);
  if (hasWord) return isEven(numbers) || areYears(numbers) ? "names" : "in doubt";
  if (below.length === 0 || SPELT_AS_DATA.test(first[0]) || !numbers.every(Number.isFinite)) return "data";
  // Names differ from each other.
  if (new Set(numbers).size < numbers.length) return "data";

  const [corner, ...others] = rows[0];
  const leftColumn = columnOf(top.slice(1), 0);
  const hasLabels = kinds[1][0] === "text";
  const isText = (column: number): boolean => kinds.slice(1).every((row) => row[column] === "text");
  const hasTextBelow = rows[0].length > 1 && numeric.some(isText);
  if (!isLikeSavetxt && countsFrom(0, rows[0]))
    return isPandasHeader(rows, hasTextBelow) ? "names" : "in doubt";
  // pandas gives its index no name.
  if (corner === "" && (hasLabels || isWhole(leftColumn[0]))) {
    const isNames = countsFrom(0, others)
      ? hasLabels || leftColumn[0] === "0" || others.length > 2
      : (hasLabels || countsFrom(0, leftColumn)) && isOrdered(numbers);
    return isNames ? "names" : "in doubt";
  }
  const isRunOfYears = areYears(numbers) && (isEven(numbers) || Math.abs(numbers[1] - numbers[0]) === 1);
  if (hasLabels && isRunOfYears && !below.some((fields) => areYears(fields.map(valueOf)))) return "names";
  // The first row belongs to a first column that goes on from it in even steps, as time does.
  if (below.length > 2 && isEven([corner, ...leftColumn].map(valueOf))) return "data";

  const fieldCount = first.length + Number(hasLabels || corner === "");
  if (hasTextBelow || isRounder(first, below, fieldCount)) return "in doubt";
  // Lists of labels, edges and faces often start by counting.
  if (isLikeSavetxt && (countsFrom(0, rows[0]) || countsFrom(1, rows[0]))) return "data";
  if (!isLikeSavetxt && hasLabels && countsFrom(0, others)) return "in doubt";
  return isLoneSeries(first, below, fieldCount) ? "in doubt" : "data";
}
