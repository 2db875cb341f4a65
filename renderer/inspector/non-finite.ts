import type { Marks } from "../../app/drawing/colour-maps.ts";
import {
  HAS_NAN,
  HAS_NEGATIVE_INFINITY,
  HAS_POSITIVE_INFINITY,
  type Statistics,
} from "../../app/protocol/scans.ts";

export const NON_FINITE = [
  { mark: "positiveInfinity", flag: HAS_POSITIVE_INFINITY, value: Infinity },
  { mark: "negativeInfinity", flag: HAS_NEGATIVE_INFINITY, value: -Infinity },
  { mark: "nan", flag: HAS_NAN, value: NaN },
] as const;

export const MARK_LABELS: Readonly<Record<keyof Marks, string>> = {
  nonPositive: "≤0",
  negativeInfinity: "-Inf",
  positiveInfinity: "+Inf",
  nan: "NaN",
};

export function nonFiniteCount(found: Statistics): number {
  return found.nanCount + found.positiveInfinityCount + found.negativeInfinityCount;
}
