// What one field means as an element of a type. Each error completes a sentence that starts with the field.
import { respelled } from "../../formats/table/numbers.ts";
import type { Decimal } from "../../formats/table/options.ts";
import { type DType, ELEMENT_BYTES, isComplex, isInteger } from "../../protocol/dtype.ts";
import { canHold } from "../../torch/types/scalar.ts";

/** The magnitudes at which a floating type's rounding gives zero, and infinity. */
const FLOAT32 = [2 ** -150, 2 ** 128 - 2 ** 103];
const ROUNDING_LIMITS: Partial<Record<DType, number[]>> = {
  float8_e4m3fn: [2 ** -10, 464],
  float8_e5m2: [2 ** -17, 61_440],
  float16: [2 ** -25, 65_520],
  bfloat16: [2 ** -134, 2 ** 128 - 2 ** 119],
  float32: FLOAT32,
  complex64: FLOAT32,
};

function spellingOf(field: string, decimal: Decimal): string {
  const spelling = respelled(field, decimal);
  if (spelling === undefined) throw new Error("is not a number");
  return spelling;
}

function parseReal(field: string, dtype: DType, decimal: Decimal): number {
  const spelling = spellingOf(field, decimal);
  const value = Number(spelling);
  if (dtype === "float8_e4m3fn" && spelling.endsWith("Infinity"))
    throw new Error(`does not fit in ${dtype}, which has no infinities`);
  if (!/^[^e]*[1-9]/i.test(spelling)) return value;
  const [vanishes, overflows] = ROUNDING_LIMITS[dtype] ?? [0, Infinity];
  if (Math.abs(value) >= overflows) throw new Error(`is too large for ${dtype}`);
  if (Math.abs(value) <= vanishes) throw new Error(`is too small for ${dtype}, and would become 0`);
  return value;
}

/** By its digits, since a float64 holds only 53 bits of them. */
function parseInteger(field: string, dtype: DType, decimal: Decimal): bigint {
  const spelling = spellingOf(field.replace(/(?<=\d)n$/, ""), decimal);
  const parts = /^([+-]?)(\d*)\.?(\d*)(?:e(.+))?$/i.exec(spelling);
  const notWhole = `is not a whole number, as an element of ${dtype} must be`;
  if (!parts) throw new Error(notWhole);
  const [, sign, whole, fraction, exponent = "0"] = parts;
  const digits = BigInt(whole + fraction);
  // Past these, no field has digits enough to change the outcome.
  const shift = Math.max(-field.length, Math.min(Number(exponent) - fraction.length, 20));
  const scale = 10n ** BigInt(Math.abs(shift));
  if (shift < 0 && digits % scale !== 0n) throw new Error(notWhole);
  const value = (sign === "-" ? -1n : 1n) * (shift < 0 ? digits / scale : digits * scale);
  if (canHold(dtype, value)) return value;
  const span = 1n << BigInt(8 * ELEMENT_BYTES[dtype]);
  const lowest = dtype.startsWith("u") ? 0n : -span / 2n;
  throw new Error(`does not fit in ${dtype}, which holds ${lowest} to ${lowest + span - 1n}`);
}

function parseTruth(field: string): number {
  if (/^(?:true|1(?:\.0*)?)$/i.test(field)) return 1;
  if (/^(?:false|0(?:\.0*)?)$/i.test(field)) return 0;
  throw new Error("is not true, false, 1 or 0");
}

/** The real and the imaginary part of "1.5", "2i", "1 - 2i" or Python's "(1-2j)". */
function splitComplex(field: string): string[] {
  const text = field.replace(/^\((.*[ij])\)$/i, "$1").replace(/ ?([+−-]) ?/g, "$1");
  if (!/[ij]$/i.test(text)) return [field, "0"];
  const [, real = "0", imaginary] = /^(?:(.*[^e])(?=[+−-]))?(.*).$/is.exec(text)!;
  return [real, /^[+−-]?$/.test(imaginary) ? `${imaginary}1` : imaginary];
}

/** More than the exact decimal expansion of any float64. */
const LONGEST_FIELD = 1200;

/** The element as a tile holds it, which for a complex one is two numbers. */
export function parseElement(field: string, dtype: DType, decimal: Decimal): (number | bigint)[] {
  if (field.length > LONGEST_FIELD) throw new Error("is too long for a number");
  if (dtype === "bool") return [parseTruth(field)];
  if (isComplex(dtype)) return splitComplex(field).map((part) => parseReal(part, dtype, decimal));
  if (!isInteger(dtype)) return [parseReal(field, dtype, decimal)];
  const value = parseInteger(field, dtype, decimal);
  return [ELEMENT_BYTES[dtype] === 8 ? value : Number(value)];
}
