import { ELEMENT_BYTES, DTYPES, isInteger, type DType } from "../../protocol/dtype.ts";

/** A number that was written as `128.0` or `1e3`, and so counts as floating even when it is whole. */
export class FloatingLiteral {
  constructor(readonly value: number) {}
}

/** A literal's plain number, and any other value as it is. */
export function unmarked(value: unknown): unknown {
  return value instanceof FloatingLiteral ? value.value : value;
}

export type Scalar = number | bigint | boolean | FloatingLiteral;

export function isScalar(value: unknown): value is Scalar {
  const type = typeof value;
  return type === "number" || type === "bigint" || type === "boolean" || value instanceof FloatingLiteral;
}

export function plainValue(scalar: Scalar): number | bigint {
  if (typeof scalar === "object") return scalar.value;
  return typeof scalar === "boolean" ? Number(scalar) : scalar;
}

/** Each integer type's lowest value, and the first one above its highest. Both are exact as numbers. */
const LIMITS = new Map(
  DTYPES.filter(isInteger).map((dtype) => {
    const span = 2 ** (8 * ELEMENT_BYTES[dtype]);
    return [dtype, dtype.startsWith("u") ? [0, span] : [-span / 2, span / 2]];
  }),
);

export const FLOAT32_EPSILON = 2 ** -23;

/** Each floating type's largest finite number. */
export const LARGEST: Readonly<Record<string, number>> = {
  float16: 65504,
  bfloat16: (2 - 2 ** -7) * 2 ** 127,
  float32: (2 - 2 ** -23) * 2 ** 127,
  float64: Number.MAX_VALUE,
};

/** Whether the type has room for the value once any fraction is cut off. Only an integer type can lack it. */
export function canHold(dtype: DType, value: number | bigint): boolean {
  const limits = LIMITS.get(dtype);
  if (limits === undefined) return true;
  const whole = typeof value === "number" ? Math.trunc(value) : value;
  return whole >= limits[0] && whole < limits[1];
}

export function rangeText(dtype: DType): string {
  const [lowest, end] = (LIMITS.get(dtype) ?? []).map(BigInt);
  return `${dtype}, which holds ${lowest} to ${end - 1n}`;
}

export function checkHolds(dtype: DType, scalar: Scalar, advice = ""): void {
  const value = plainValue(scalar);
  if (!canHold(dtype, value)) throw new RangeError(`${value} does not fit in ${rangeText(dtype)}${advice}`);
}

/** A 64-bit element as users get it: a number where that is exact. */
export function numberIfExact(value: bigint): number | bigint {
  return value >= -(2n ** 53n) && value <= 2n ** 53n ? Number(value) : value;
}
