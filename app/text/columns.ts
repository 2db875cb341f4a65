// The notation of a matrix. Its elements share one, with four decimals, so that their points line up in columns.
import { type DType, ELEMENT_BYTES, isComplex, isFloating } from "../protocol/dtype.ts";
import type { TileValues } from "../protocol/tiles.ts";
import { elementText, fittedText, fullText, needsExponent } from "./numbers.ts";

/** The least and greatest finite values of a tensor, which set the width of its cells. */
export interface Extremes {
  readonly min: number | bigint | null;
  readonly max: number | bigint | null;
}

/** Fits "-999.9999" and "-Infinity", which is all that most tensors need. */
const NARROW_CHARACTERS = 9;
/** Fits "-1.2345e-10". */
const WIDE_CHARACTERS = 11;

/** Fits "-99999.9999" and "1.2345e+10" with their points in line. */
const MIXED_CHARACTERS = 15;

/** From this on, a value is written with an exponent. */
const LARGE = 1e5;
/** If all in view are below this, four decimals would leave too few digits, so they get more. */
const SMALL = 1e-2;
const SMALL_DECIMALS = 7;

function largestIn(range: Extremes | undefined): number {
  return Math.max(Math.abs(Number(range?.min ?? 0)), Math.abs(Number(range?.max ?? 0)));
}

function floatCharacters(range: Extremes | undefined): number {
  const largest = largestIn(range);
  return largest === 0 || (largest >= SMALL && largest < 999) ? NARROW_CHARACTERS : WIDE_CHARACTERS;
}

function scientific(value: number, characters: number): string {
  const excess = Math.max(0, value.toExponential(4).length - characters);
  return value.toExponential(4 - excess);
}

/** One notation for the values in view, so that their points line up. Only zero reads as zero. */
function floatFormat(values: Float64Array, dtype: DType, characters: number): (value: number) => string {
  const finite = values.filter(Number.isFinite);
  const largest = finite.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const whole = largest < 10 ** (characters - 1) && finite.every(Number.isInteger);
  const decimals = largest < SMALL ? Math.min(SMALL_DECIMALS, characters - "-0.".length) : 4;
  return (value) => {
    if (whole || !Number.isFinite(value)) return fullText(value, dtype);
    const fixed = value.toFixed(decimals);
    const size = Math.abs(value);
    // A large whole number among fractions is likely a date or an id, whose every digit matters.
    if (size >= LARGE && Number.isSafeInteger(value) && String(value).length <= characters)
      return String(value);
    // Among values that all have an exponent, so does zero.
    const suits = !needsExponent(value || Math.min(largest, 1)) && fixed.length <= characters;
    return suits ? fixed : scientific(value, characters);
  };
}

/** With this many characters to spare, a cell shows all the digits that fit. */
export const DETAIL_CHARACTERS = 3;

/** Gives the text of a tile's element by its index, for a cell of `characters`. Only floating values are rounded. */
export function cellFormat(
  values: TileValues,
  dtype: DType,
  range: Extremes | undefined,
  characters = 0,
): (index: number) => string {
  if (!(values instanceof Float64Array) || !(isFloating(dtype) || isComplex(dtype)))
    return (index) => elementText(values, index, dtype);
  const parts = isComplex(dtype) ? 2 : 1;
  // One character is kept for a sign, so that a negative number has as many digits as its neighbours.
  const partCharacters = Math.floor((characters + 1) / parts) - 2;
  const format =
    characters >= cellCharacters(dtype, range) + DETAIL_CHARACTERS * parts
      ? (value: number) => fittedText(fullText(value, dtype), value, partCharacters + Number(value < 0))
      : floatFormat(values, dtype, floatCharacters(range));
  return (index) => elementText(values, index, dtype, (value) => format(Number(value)));
}

/** The most characters that a cell can need. It does not depend on what is in view, so columns hold still. */
export function cellCharacters(dtype: DType, range: Extremes | undefined): number {
  if (dtype === "bool") return "false".length;
  if (isComplex(dtype)) return 2 * floatCharacters(range) + 1;
  if (isFloating(dtype)) return largestIn(range) >= LARGE ? MIXED_CHARACTERS : floatCharacters(range);
  if (range) return Math.max(4, String(range.min).length, String(range.max).length);
  return String(-(2n ** BigInt(8 * ELEMENT_BYTES[dtype] - 1))).length;
}

/**
 * For each cell of a tile, the characters to leave blank on its right so that its column's points line up.
 * A column that is too narrow for that keeps its digits, and stays flush right.
 */
export function alignPoints(texts: readonly string[], columnCount: number, characters: number): number[] {
  const tails = texts.map((text) => (text.includes(".") ? text.length - text.indexOf(".") : undefined));
  const blanks = texts.map(() => 0);
  for (let column = 0; column < columnCount; column++) {
    const indices = Array.from(
      { length: texts.length / columnCount },
      (_, row) => row * columnCount + column,
    );
    const longest = Math.max(...indices.map((index) => tails[index] ?? 0));
    const blankAt = (index: number): number => longest - (tails[index] ?? longest);
    if (indices.some((index) => texts[index].length + blankAt(index) > characters)) continue;
    for (const index of indices) blanks[index] = blankAt(index);
  }
  return blanks;
}

/** The notation in which `print` writes these elements of a tensor, which is PyTorch's. */
export function printFormat(numbers: number[]): (value: number) => string {
  const sizes = numbers.filter((value) => Number.isFinite(value) && value !== 0).map(Math.abs);
  const largest = Math.max(0, ...sizes);
  const text = (value: number, digits: (magnitude: number) => string): string =>
    Number.isFinite(value)
      ? (value < 0 || Object.is(value, -0) ? "-" : "") + digits(Math.abs(value))
      : String(value);
  if (largest < 1e15 && sizes.every(Number.isInteger)) return (value) => text(value, String);
  // Four decimals must not show a number as zero that is not, nor a large one with false precision.
  if (largest >= 1e8 || largest < 1e-2 || Math.min(...sizes) < 5e-5) {
    return (value) => text(value, (magnitude) => magnitude.toExponential(4).replace(/(?<=e[+-])\d$/, "0$&"));
  }
  return (value) => text(value, (magnitude) => magnitude.toFixed(4));
}
