// The singular values of a matrix, as an engine finds them.
import { isComplex } from "./dtype.ts";
import { valueTypeOf } from "./view-geometry.ts";
import type { Operand } from "./view.ts";

/** "leading" takes a few passes over the matrix, and "all" time in proportion to its size times its shorter side. */
export const EXTENTS = ["leading", "all"] as const;
export type Extent = (typeof EXTENTS)[number];

export const LEADING_COUNT = 64;

const LONGEST_SHORT_SIDE = 8192;

/** The longest shorter side for which all the values are found. A complex matrix is read as a real one of twice the sides. */
export function sideLimitOf(matrix: Operand): number {
  return LONGEST_SHORT_SIDE / (isComplex(valueTypeOf(matrix)) ? 2 : 1);
}

export interface Spectrum {
  /** Descending: all of them, or the first `LEADING_COUNT`. */
  readonly values: Float64Array;
  /** How many at the start are right to six digits, or to float64's rounding. The rest are lower bounds. */
  readonly finalCount: number;
  /** The Frobenius norm, whose square is the sum of the squares of all the values. */
  readonly norm: number;
  readonly shape: readonly number[];
}
