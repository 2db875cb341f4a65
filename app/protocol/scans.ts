// What a scan finds. Each reads every element of its operand, and a complex element counts by its magnitude.

/** One element: its exact value, and the first index, in row-major order, that holds it. */
export interface Extreme {
  readonly value: number | bigint;
  readonly index: readonly number[];
}

/** The extremes, the mean and the deviation are of the finite elements, and null when there are none. */
export interface Statistics {
  readonly count: number;
  readonly min: Extreme | null;
  readonly max: Extreme | null;
  readonly mean: number | null;
  /** With Bessel's correction, as `torch.std`, and so null for one element too. */
  readonly deviation: number | null;
  /** The least finite magnitude above zero, where a logarithmic scale starts. */
  readonly smallestMagnitude: number | null;
  readonly zeroCount: number;
  readonly nanCount: number;
  readonly positiveInfinityCount: number;
  readonly negativeInfinityCount: number;
}

export const MAX_HISTOGRAM_BINS = 1024;

export const MAX_PERCENTILES = 16;

/** Of the finite elements, each taken as a float64. A bin holds its lower edge, and the last one its upper edge too. */
export interface Histogram {
  readonly counts: readonly number[];
  readonly below: number;
  readonly above: number;
}

/** Bits of `Overview.flags`. */
export const HAS_NAN = 1;
export const HAS_POSITIVE_INFINITY = 2;
export const HAS_NEGATIVE_INFINITY = 4;

/** An operand cut into boxes, each reduced to one bin, in row-major order. The last box of a dimension may be short. */
export interface Overview {
  readonly shape: readonly number[];
  /** Of a bin's finite elements, and NaN when it has none. */
  readonly min: Float64Array;
  readonly max: Float64Array;
  readonly mean: Float64Array;
  readonly flags: Uint8Array;
}

/** An element is within tolerance when |a - b| <= absolute + relative * |b|, as in `torch.isclose`. */
export interface Tolerance {
  readonly absolute: number;
  readonly relative: number;
}

/** How far a tensor is from another of its shape. NaN equals NaN here, and is infinitely far from all else. */
export interface Difference {
  /** How many elements differ at all. */
  readonly count: number;
  readonly outsideCount: number;
  /** How many numbers are 0 on one side and -0 on the other. They are equal, and so in neither count above. */
  readonly signedZeroCount: number;
  /** |A - B| / |A| in the Euclidean norm, with |A| over A's finite elements. */
  readonly relative: number;
  /** The largest |a - b|, and its first index, which is empty when none differ. */
  readonly largest: number;
  readonly worst: readonly number[];
}

/** The routes that run a scan. */
export type ScanName =
  `tensor/${"statistics" | "histogram" | "percentiles" | "overview" | "find-non-finite" | "difference"}`;
