// The notation of a single number, for the window and the command line alike. columns.ts has that of a matrix.
import { type DType, isComplex } from "../protocol/dtype.ts";
import type { TileValues } from "../protocol/tiles.ts";

/** Each narrow floating type's significant bits, and the exponent of its smallest subnormal. */
const FORMATS: Partial<Record<DType, { bits: number; lowestExponent: number }>> = {
  float32: { bits: 24, lowestExponent: -149 },
  complex64: { bits: 24, lowestExponent: -149 },
  float16: { bits: 11, lowestExponent: -24 },
  bfloat16: { bits: 8, lowestExponent: -133 },
};

/** Every digit. A 16-bit float is written as a float32, since its own shortest text can be 0.4% off its value. */
export function fullText(value: number | bigint, dtype: DType): string {
  return exactText(value, dtype === "float16" || dtype === "bfloat16" ? "float32" : dtype);
}

/** The shortest text that reads back as the same element. A complex type stands for one of its two parts. */
export function exactText(value: number | bigint, dtype: DType): string {
  if (dtype === "bool") return value ? "true" : "false";
  if (Object.is(value, -0)) return "-0";
  const format = FORMATS[dtype];
  // Above 2^53, `String` would pad the shortest digits with zeros that the number does not have.
  const text = (number: number): string =>
    Math.abs(number) > 2 ** 53 ? number.toExponential() : String(number);
  // Whole numbers keep all their digits: float16's largest is 65504, though 65500 would read back as it.
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  if (!format || !Number.isFinite(value)) return text(value);
  const roundsToValue = (candidate: number): boolean => {
    const exponent = Math.floor(Math.log2(Math.abs(candidate)));
    const step = 2 ** Math.max(exponent - format.bits + 1, format.lowestExponent);
    return Math.abs(candidate - value) < step / 2;
  };
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (roundsToValue(candidate)) return text(candidate);
  }
  return text(value);
}

/** The significant digits of a summary. */
export const BRIEF_DIGITS = 5;
/** Enough to tell any two float64 values apart. */
export const MOST_DIGITS = 17;

/** Whether it is written with an exponent, in a summary or a grid: below 0.001, or if its whole part has more digits. */
export function needsExponent(value: number, digits = BRIEF_DIGITS): boolean {
  const exponent = Number(value.toExponential(digits - 1).split("e")[1]);
  return exponent < -3 || exponent >= digits;
}

/**
 * The value to that many significant digits. Trailing zeros stay where the value has been rounded: 1 is "1", and 1.0000001 is "1.0000".
 * The float32 nearest to a decimal counts as that decimal. A whole number below 1e10 keeps every digit.
 */
export function roundedText(value: number, digits: number): string {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) < 1e10))
    return exactText(value, "float64");
  return significantText(value, digits);
}

function significantText(value: number, digits: number): string {
  const scientific = value.toExponential(digits - 1);
  const [rounded, exponent] = [scientific, scientific.split("e")[1]].map(Number);
  const isExact = rounded === value || Math.fround(rounded) === value;
  if (needsExponent(value, digits)) return isExact ? rounded.toExponential() : scientific;
  return isExact ? String(rounded) : value.toFixed(digits - 1 - exponent);
}

/** `text` if it has at most `characters`, and otherwise the value in as many digits as do fit. */
export function fittedText(
  text: string,
  value: number,
  characters: number,
  mostDigits = MOST_DIGITS,
): string {
  for (let digits = mostDigits; text.length > characters && digits > 0; digits--)
    text = significantText(value, digits);
  return text;
}

/** How every summary writes a value: a minimum, a mean, a distance, a loss. An integer type keeps every digit. */
export function briefText(value: number | bigint, dtype: DType = "float64", characters = Infinity): string {
  const isWhole = typeof value === "bigint" || dtype === "bool";
  const text = isWhole ? exactText(value, dtype) : roundedText(value, BRIEF_DIGITS);
  return fittedText(text, Number(value), characters, BRIEF_DIGITS);
}

/** The label of a round value on an axis, which is as short as it can be: "0.0001", "250000", "2e6". */
export function tickText(tick: number, digits = MOST_DIGITS): string {
  const value = Number(tick.toPrecision(digits));
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(value);
  const short = value.toExponential().replace("e+", "e");
  return size > 1 && size <= 2 ** 53 && String(value).length <= short.length ? String(value) : short;
}

export function complexText(real: string, imaginary: string): string {
  return `${real}${imaginary.startsWith("-") ? "" : "+"}${imaginary}i`;
}

/** One of a tile's elements, in full unless `textOf` writes a number in another way. */
export function elementText(
  values: TileValues,
  index: number,
  dtype: DType,
  textOf: (value: number | bigint, dtype: DType) => string = fullText,
): string {
  if (!isComplex(dtype)) return textOf(values[index], dtype);
  return complexText(textOf(values[2 * index], dtype), textOf(values[2 * index + 1], dtype));
}

export function countText(count: number): string {
  return count.toLocaleString("en");
}

/** "256 × 784", or "256×784" where there is little room. */
export function shapeText(shape: readonly number[], { isCompact = false } = {}): string {
  return shape.length === 0 ? "scalar" : shape.join(isCompact ? "×" : " × ");
}

/** "1 tensor", "1,024 tensors". */
export function counted(count: number, noun: string): string {
  return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Three digits and a letter: "1.25M". */
export function compactText(value: number): string {
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** For `JSON.stringify`. An integer that a reader would round is written as a string, and so is a number that JSON lacks. */
export function exactInJson(_: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return [...value];
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
