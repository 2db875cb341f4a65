import type { Marks } from "../../app/drawing/colour-maps.ts";
import {
  HAS_NAN,
  HAS_NEGATIVE_INFINITY,
  HAS_POSITIVE_INFINITY,
  type Statistics,
} from "../../app/protocol/scans.ts";

/** The gravest first. `count` is its field of `Statistics`, and `tone` its class. -Inf is most often a mask. */
export const NON_FINITE = [
  { mark: "nan", flag: HAS_NAN, value: NaN, count: "nanCount", tone: "nan" },
  {
    mark: "positiveInfinity",
    flag: HAS_POSITIVE_INFINITY,
    value: Infinity,
    count: "positiveInfinityCount",
    tone: "infinite",
  },
  {
    mark: "negativeInfinity",
    flag: HAS_NEGATIVE_INFINITY,
    value: -Infinity,
    count: "negativeInfinityCount",
    tone: "masked",
  },
] as const;

export type NonFiniteKind = (typeof NON_FINITE)[number];

export const MARK_LABELS: Readonly<Record<keyof Marks, string>> = {
  nonPositive: "≤0",
  negativeInfinity: "-Inf",
  positiveInfinity: "+Inf",
  nan: "NaN",
};

export function nonFiniteCount(found: Pick<Statistics, NonFiniteKind["count"]>): number {
  return found.nanCount + found.positiveInfinityCount + found.negativeInfinityCount;
}
