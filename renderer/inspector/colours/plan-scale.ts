import { type DType, isFloating } from "../../../app/protocol/dtype.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import type { ScalePlan } from "../../../app/drawing/colour-scale.ts";
import type { ColourSettings } from "./settings.ts";
import {
  largestMagnitude,
  type Range,
  type ScaleKind,
  type ValueAxis,
  valueAxis,
} from "../../../app/drawing/value-axis.ts";

/** What is known of the tensors that share a scale. */
export interface Findings {
  /** The statistics of each one's slice. */
  readonly slices: readonly Statistics[];
  /** The statistics of whatever the range is read from. */
  readonly sources: readonly Statistics[];
  /** The percentiles that were asked for, of them all. */
  readonly percentiles: readonly (number | null)[];
  readonly isDifference: boolean;
  /** The element type, when the layers are the channels of an image. */
  readonly imageType: DType | undefined;
}

const UNIT: Range = { low: 0, high: 1 };

function rangeAround(values: readonly (number | bigint | null | undefined)[]): Range | undefined {
  const numbers = values.filter((value) => value != null).map(Number);
  return numbers.length === 0 ? undefined : { low: Math.min(...numbers), high: Math.max(...numbers) };
}

/** From the least finite element to the greatest. */
export function extentOf(statistics: readonly Statistics[]): Range | undefined {
  return rangeAround(statistics.flatMap(({ min, max }) => [min?.value, max?.value]));
}

/** The part of a range that a logarithmic scale can show. */
export function positivePart(range: Range, statistics: readonly Statistics[]): Range {
  if (range.low > 0) return range;
  if (range.high <= 0) return { low: 1, high: 10 };
  const smallest = rangeAround(statistics.map(({ smallestMagnitude }) => smallestMagnitude))?.low;
  return { low: Math.min(smallest ?? Infinity, range.high), high: range.high };
}

export function aboutZero(range: Range): Range {
  const reach = largestMagnitude(range);
  return { low: 0 - reach, high: reach + 0 };
}

/** A difference has both signs, so it takes symlog for log. */
export function kindFor({ kind }: ColourSettings, isDifference: boolean): ScaleKind {
  return isDifference && kind === "log" ? "symlog" : kind;
}

export function lockOf(isDifference: boolean): "lockedDifference" | "lockedRange" {
  return isDifference ? "lockedDifference" : "lockedRange";
}

function automaticRange({ sources, percentiles, imageType }: Findings): Range {
  const extent = extentOf(sources) ?? UNIT;
  const clipped = rangeAround(percentiles);
  // Percentiles of a sparse tensor can both be zero, which would hide all that it holds.
  if (clipped && clipped.low < clipped.high) return clipped;
  if (imageType === "uint8") return { low: 0, high: 255 };
  const isUnit =
    imageType === "bool" || (imageType && isFloating(imageType) && extent.low >= 0 && extent.high <= 1);
  return isUnit ? UNIT : extent;
}

export function planScale(
  settings: ColourSettings,
  findings: Findings,
): Omit<ScalePlan, "isDark" | "isProvisional"> {
  const { slices, sources, isDifference, imageType } = findings;
  const { isReversed, linearWithin, reduction } = settings;
  const kind = kindFor(settings, isDifference);
  const wanted = settings[lockOf(isDifference)] ?? automaticRange(findings);
  const range = isDifference ? aboutZero(wanted) : kind === "log" ? positivePart(wanted, sources) : wanted;
  const automaticMap = imageType
    ? "grey"
    : isDifference || (range.low < 0 && range.high > 0)
      ? "blueRed"
      : "viridis";
  const extent = extentOf(slices) ?? range;
  const least = kind === "log" && extent.high > 0 ? positivePart(extent, slices).low : extent.low;
  return {
    ...range,
    kind,
    map: settings.map === "automatic" ? automaticMap : settings.map,
    isReversed,
    linearWithin,
    reduction,
    typical: isDifference ? 0 : (slices[0]?.mean ?? 0),
    outliers: {
      below: least < range.low && (kind !== "log" || least > 0),
      above: extent.high > range.high,
      nonPositive: kind === "log" && extent.low <= 0,
      nan: slices.some(({ nanCount }) => nanCount > 0),
      positiveInfinity: slices.some(({ positiveInfinityCount }) => positiveInfinityCount > 0),
      negativeInfinity: slices.some(({ negativeInfinityCount }) => negativeInfinityCount > 0),
    },
  };
}

/** The axis over all of some elements, on the kind of scale that is chosen. Undefined if none is finite. */
export function axisFor(
  settings: ColourSettings,
  statistics: Statistics,
  isDifference: boolean,
): ValueAxis | undefined {
  const extent = extentOf([statistics]);
  const kind = kindFor(settings, isDifference);
  return (
    extent &&
    valueAxis(kind === "log" ? positivePart(extent, [statistics]) : extent, kind, settings.linearWithin)
  );
}
