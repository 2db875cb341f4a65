import { type DType, ELEMENT_BYTES, isComplex, isFloating } from "../../../app/protocol/dtype.ts";
import { exactText } from "../../../app/protocol/element-text.ts";
import type { TileValues, ValueRange } from "../../../app/protocol/tiles.ts";

/** The longest text of a floating value in a cell, such as "-1.2345e-10". */
const FLOAT_CHARACTERS = 11;

function scientific(value: number): string {
  const text = value.toExponential(4);
  return text.length > FLOAT_CHARACTERS ? value.toExponential(3) : text;
}

/** One notation for all the values in view, so that their points line up. No value that is not zero reads as zero. */
function floatFormat(values: Float64Array, dtype: DType): (value: number) => string {
  const finite = values.filter(Number.isFinite);
  const largest = finite.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const whole = largest < 1e10 && finite.every(Number.isInteger);
  return (value) => {
    const size = Math.abs(value);
    if (whole || !Number.isFinite(value)) return exactText(value, dtype);
    if (largest < 1e-2 || size >= 99999.9999 || (size > 0 && size < 1e-4)) return scientific(value);
    return value.toFixed(4);
  };
}

function complexText(values: TileValues, index: number, format: (part: number) => string): string {
  const imaginary = format(Number(values[2 * index + 1]));
  return `${format(Number(values[2 * index]))}${imaginary.startsWith("-") ? "" : "+"}${imaginary}i`;
}

/** Gives the text of a tile's cell by its index. Floating values are rounded; the rest are exact. */
export function cellFormat(values: TileValues, dtype: DType): (index: number) => string {
  if (!(values instanceof Float64Array) || !(isFloating(dtype) || isComplex(dtype))) {
    return (index) => exactText(values[index], dtype);
  }
  const format = floatFormat(values, dtype);
  return (index) => (isComplex(dtype) ? complexText(values, index, format) : format(values[index]));
}

export function exactCellText(values: TileValues, index: number, dtype: DType): string {
  return isComplex(dtype)
    ? complexText(values, index, (part) => exactText(part, dtype))
    : exactText(values[index], dtype);
}

/** A value in about five digits, for a summary. */
export function briefText(value: number | bigint, dtype: DType): string {
  if (typeof value === "bigint" || (Number.isInteger(value) && Math.abs(value) < 1e10))
    return exactText(value, dtype);
  const rounded = Number(value.toPrecision(5));
  // Rounding up can pass the largest float64.
  if (!Number.isFinite(rounded)) return scientific(value);
  return Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e5 ? rounded.toExponential() : String(rounded);
}

/** The most characters that a cell can need. It does not depend on what is in view, so columns hold still. */
export function cellCharacters(dtype: DType, range: ValueRange | undefined): number {
  if (dtype === "bool") return "false".length;
  if (isComplex(dtype)) return 2 * FLOAT_CHARACTERS + 1;
  if (isFloating(dtype)) return FLOAT_CHARACTERS;
  if (range) return Math.max(4, String(range.min).length, String(range.max).length);
  return String(-(2n ** BigInt(8 * ELEMENT_BYTES[dtype] - 1))).length;
}
