// What can be plotted of a subject, and the code that gives each.
import type { StepDrift, StepStatistics } from "../../../app/protocol/series.ts";

/** Where a drift is measured from. */
export type Origin = "first" | "previous";

export interface Measure {
  readonly label: string;
  readonly key: keyof StepStatistics | keyof StepDrift;
  readonly origin?: Origin;
}

export const STATISTICS: readonly Measure[] = [
  { label: "Norm", key: "norm" },
  { label: "Min", key: "min" },
  { label: "Max", key: "max" },
  { label: "Mean", key: "mean" },
  { label: "Std", key: "std" },
  { label: "Zeros", key: "zeros" },
  { label: "NaN", key: "nan" },
  { label: "+Inf", key: "positiveInfinity" },
  { label: "-Inf", key: "negativeInfinity" },
];

export const DRIFTS: readonly Measure[] = (["first", "previous"] as const).flatMap((origin) => [
  { label: `Relative distance from the ${origin}`, key: "relative", origin },
  { label: `Distance from the ${origin}`, key: "distance", origin },
  { label: `Cosine with the ${origin}`, key: "cosine", origin },
]);

/** All that a single number has. */
export const VALUE: Measure = { label: "Value", key: "max" };
