// What a scan finds. Each reads every element of its operand, and a complex element counts by its magnitude.
import type { ViewMetadata } from "./view.ts";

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

/** Bits of `Overview.flags`, and of the kinds of element that a search looks for. */
export const HAS_NAN = 1;
export const HAS_POSITIVE_INFINITY = 2;
export const HAS_NEGATIVE_INFINITY = 4;
export const ANY_NON_FINITE = HAS_NAN | HAS_POSITIVE_INFINITY | HAS_NEGATIVE_INFINITY;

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
  /** Euclidean norms. |A| and |B| are of the finite numbers, which in a complex tensor are the parts. */
  readonly normA: number;
  readonly normB: number;
  /** |A - B|. */
  readonly distance: number;
  /** |A - B| / |A|. */
  readonly relative: number;
  /** A·B / (|A| |B|). Null when either norm is 0, or the distance is infinite. */
  readonly cosine: number | null;
  /** The largest |a - b|, and its first index, which is empty when none differ. */
  readonly largest: number;
  readonly worst: readonly number[];
}

/** "std" has Bessel's correction, and "norm" is Euclidean. */
export const REDUCTIONS = ["max", "min", "mean", "sum", "std", "norm", "absMax"] as const;
export type Reduction = (typeof REDUCTIONS)[number];

/** Unlike the statistics, these take in every element, and give what PyTorch does for the operand as float64. */
export interface Reducing {
  /** They are reduced together, and keep a size of 1. */
  readonly dims: readonly number[];
  readonly reductions: readonly Reduction[];
  /** As NumPy's `nanmax`, `nanmean` and the like. */
  readonly skipsNaN?: boolean;
}

/** New float64 tensors, which the engine keeps until this scan is cancelled. */
export interface Reduced {
  readonly scanId: number;
  /** One for each reduction. They share a storage. */
  readonly views: readonly ViewMetadata[];
}

/** The routes that run a scan. */
export type ScanName =
  `tensor/${"statistics" | "histogram" | "percentiles" | "overview" | "find-non-finite" | "difference" | "reduce" | "singular-values"}`;
