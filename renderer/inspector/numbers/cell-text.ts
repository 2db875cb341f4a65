import { type DType, ELEMENT_BYTES, isComplex, isFloating } from "../../../app/protocol/dtype.ts";
import { fullText } from "../../../app/protocol/element-text.ts";
import type { TileValues } from "../../../app/protocol/tiles.ts";

/** The least and greatest finite values of a tensor, which set the width of its cells. */
export interface Extremes {
  readonly min: number | bigint | null;
  readonly max: number | bigint | null;
}

/** Room for "-999.9999" and "-Infinity", which is all that most tensors need. */
const NARROW_CHARACTERS = 9;
/** Room for "-1.2345e-10". */
const WIDE_CHARACTERS = 11;

/** Room for "-99999.9999" and "1.2345e+10" with their points in line. */
const MIXED_CHARACTERS = 15;

/** From this on, a value is written with an exponent. */
const LARGE = 1e5;
/** Below this, four decimals would leave too few digits. */
const SMALL = 1e-2;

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
  // Among ordinary values a stray small one reads best in line; in a wide range its digits matter.
  const smallestFixed = characters === NARROW_CHARACTERS ? 1e-3 : SMALL;
  return (value) => {
    if (whole || !Number.isFinite(value)) return fullText(value, dtype);
    const fixed = value.toFixed(4);
    const size = Math.abs(value);
    // Such as a date or an id, in a table that also holds fractions.
    if (size >= LARGE && Number.isSafeInteger(value) && String(value).length <= characters)
      return String(value);
    const suits =
      largest >= SMALL && (size === 0 || size >= smallestFixed) && size < LARGE && fixed.length <= characters;
    return suits ? fixed : scientific(value, characters);
  };
}

export function complexText(values: TileValues, index: number, format: (part: number) => string): string {
  const imaginary = format(Number(values[2 * index + 1]));
  return `${format(Number(values[2 * index]))}${imaginary.startsWith("-") ? "" : "+"}${imaginary}i`;
}

/** Gives the text of a tile's cell by its index. Floating values are rounded; the rest are exact. */
export function cellFormat(
  values: TileValues,
  dtype: DType,
  range: Extremes | undefined,
): (index: number) => string {
  if (!(values instanceof Float64Array) || !(isFloating(dtype) || isComplex(dtype))) {
    return (index) => fullText(values[index], dtype);
  }
  const format = floatFormat(values, dtype, floatCharacters(range));
  return (index) => (isComplex(dtype) ? complexText(values, index, format) : format(values[index]));
}

export function exactCellText(values: TileValues, index: number, dtype: DType): string {
  return isComplex(dtype)
    ? complexText(values, index, (part) => fullText(part, dtype))
    : fullText(values[index], dtype);
}

/** A value in about five digits, for a summary. */
export function briefText(value: number | bigint, dtype: DType): string {
  if (typeof value === "bigint" || (Number.isInteger(value) && Math.abs(value) < 1e10))
    return fullText(value, dtype);
  const rounded = Number(value.toPrecision(5));
  // Rounding up can pass the largest float64.
  if (!Number.isFinite(rounded)) return value.toExponential(4);
  return Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e5 ? rounded.toExponential() : String(rounded);
}

/** The most characters that a cell can need. It does not depend on what is in view, so columns hold still. */
export function cellCharacters(dtype: DType, range: Extremes | undefined): number {
  if (dtype === "bool") return "false".length;
  if (isComplex(dtype)) return 2 * floatCharacters(range) + 1;
  if (isFloating(dtype)) return largestIn(range) >= LARGE ? MIXED_CHARACTERS : floatCharacters(range);
  if (range) return Math.max(4, String(range.min).length, String(range.max).length);
  return String(-(2n ** BigInt(8 * ELEMENT_BYTES[dtype] - 1))).length;
}
