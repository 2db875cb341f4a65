import type { Measurement, Step, StepDrift, StepStatistics } from "../../../app/protocol/series.ts";
import { countText, exactText } from "../../../app/text/numbers.ts";
import { type Measure, VALUE } from "./measures.ts";

export interface Point {
  readonly step: Step;
  /** What its drift is measured from. */
  readonly from?: Step;
  /** NaN where there is nothing to draw. */
  readonly value: number;
  /** The exact value, or why there is none. */
  readonly text: string;
  /** "non-finite" is of a value that is, or that leaves out, a NaN or an infinity. */
  readonly state: "waiting" | "gap" | "non-finite" | "good";
}

const COUNTS: readonly Measure["key"][] = ["zeros", "nan", "positiveInfinity", "negativeInfinity"];

/** A norm is worked out from the mean and the deviation, so its later digits are rounding errors. */
const NORM_DIGITS = 12;

type Reading = Pick<Point, "value" | "text" | "state">;

function ofStatistics(found: StepStatistics, measure: Measure): Reading {
  const { nan, positiveInfinity, negativeInfinity } = found;
  const value = found[measure.key as keyof StepStatistics];
  const kinds = Object.entries({ NaN: nan, "+Inf": positiveInfinity, "-Inf": negativeInfinity }).filter(
    ([, count]) => count > 0 && !COUNTS.includes(measure.key),
  );
  const leftOut = kinds.map(([kind, count]) => `${countText(count)} ${kind}`).join(", ");
  const state = kinds.length > 0 ? "non-finite" : "good";
  if (value === null) {
    const text = measure === VALUE ? kinds[0][0] : `Too few finite elements${leftOut && `: ${leftOut}`}`;
    return { value: NaN, text, state };
  }
  const sure = measure.key === "norm" ? Number(Number(value).toPrecision(NORM_DIGITS)) : value;
  const text = exactText(sure, "float64") + (leftOut && `, without ${leftOut}`);
  return { value: Number(value), text, state };
}

function ofDrift(found: StepDrift, { key }: Measure): Reading {
  const value = found[key as keyof StepDrift];
  if (found.distance === Infinity)
    return { value: NaN, text: "A NaN or an infinity has come or gone", state: "non-finite" };
  if (value === null || value === Infinity)
    return { value: NaN, text: "Not defined for a tensor of zeros", state: "good" };
  return { value, text: exactText(value, "float64"), state: "good" };
}

export function readingOf(found: Measurement | undefined, measure: Measure): Reading {
  if (!found) return { value: NaN, text: "Not read yet", state: "waiting" };
  if ("gap" in found) return { value: NaN, text: `No value: ${found.gap}`, state: "gap" };
  return "distance" in found ? ofDrift(found, measure) : ofStatistics(found, measure);
}
