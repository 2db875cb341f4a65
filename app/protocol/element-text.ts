import type { DType } from "./dtype.ts";

/** Each narrow floating type's significant bits, and the exponent of its smallest subnormal. */
const FORMATS: Partial<Record<DType, { bits: number; lowestExponent: number }>> = {
  float32: { bits: 24, lowestExponent: -149 },
  complex64: { bits: 24, lowestExponent: -149 },
  float16: { bits: 11, lowestExponent: -24 },
  bfloat16: { bits: 8, lowestExponent: -133 },
};

/** For the eye and for other programs: a 16-bit float's shortest text can be 0.4% off, read as any wider type. */
export function fullText(value: number | bigint, dtype: DType): string {
  return exactText(value, dtype === "float16" || dtype === "bfloat16" ? "float32" : dtype);
}

/** The shortest text that reads back as the same element. A complex type stands for one of its two parts. */
export function exactText(value: number | bigint, dtype: DType): string {
  if (dtype === "bool") return value ? "true" : "false";
  if (Object.is(value, -0)) return "-0";
  const format = FORMATS[dtype];
  // From here on, the zeros that pad the shortest digits would not be the number's own.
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

/** For `JSON.stringify`. An integer that a reader would round is written as a string, and so is a number that JSON lacks. */
export function exactInJson(_: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return [...value];
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
