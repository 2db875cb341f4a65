import type { MapName } from "../../../app/drawing/colour-maps.ts";
import type { ScalePlan } from "../../../app/drawing/colour-scale.ts";
import {
  largestMagnitude,
  type Range,
  type ScaleKind,
  type ValueAxis,
  valueAxis,
} from "../../../app/drawing/value-axis.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import type { ColourSettings } from "./settings.ts";

/** What is known of the tensors that share a scale. */
export interface Findings {
  /** The statistics of each one's slice. */
  readonly slices: readonly Statistics[];
  /** The statistics of whatever the range is read from. */
  readonly sources: readonly Statistics[];
  /** The percentiles that were asked for, of them all. */
  readonly percentiles: readonly (number | null)[];
  readonly isDifference: boolean;
  /** The view's own `defaultColours`, for the tensors' element type. */
  readonly defaultsFor?: (extent: Range) => { readonly map: MapName; readonly range: Range } | undefined;
}

const UNIT: Range = { low: 0, high: 1 };

function rangeAround(values: readonly (number | bigint | null | undefined)[]): Range | undefined {
  const numbers = values.filter((value) => value != null).map(Number);
  return numbers.length === 0 ? undefined : { low: Math.min(...numbers), high: Math.max(...numbers) };
}

/** From the least finite element to the greatest. */
function extentOf(statistics: readonly Statistics[]): Range | undefined {
  return rangeAround(statistics.flatMap(({ min, max }) => [min?.value, max?.value]));
}

/** The part of a range that a logarithmic scale can show. */
function positivePart(range: Range, statistics: readonly Statistics[]): Range {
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
function kindFor({ kind }: ColourSettings, isDifference: boolean): ScaleKind {
  return isDifference && kind === "log" ? "symlog" : kind;
}

export function lockOf(isDifference: boolean): "lockedDifference" | "lockedRange" {
  return isDifference ? "lockedDifference" : "lockedRange";
}

export function planScale(
  settings: ColourSettings,
  findings: Findings,
): Omit<ScalePlan, "isDark" | "isProvisional"> {
  const { slices, sources, isDifference, percentiles, defaultsFor } = findings;
  const { isReversed, linearWithin, reduction } = settings;
  const kind = kindFor(settings, isDifference);
  const whole = extentOf(sources) ?? UNIT;
  const defaults = isDifference ? undefined : defaultsFor?.(whole);
  const clipped = rangeAround(percentiles);
  // Percentiles of a sparse tensor can both be zero, which would hide all that it holds.
  const automatic = clipped && clipped.low < clipped.high ? clipped : (defaults?.range ?? whole);
  const wanted = settings[lockOf(isDifference)] ?? automatic;
  const range = isDifference ? aboutZero(wanted) : kind === "log" ? positivePart(wanted, sources) : wanted;
  const automaticMap =
    defaults?.map ?? (isDifference || (range.low < 0 && range.high > 0) ? "blueRed" : "viridis");
  const extent = extentOf(slices) ?? range;
  const mean = slices[0]?.mean ?? 0;
  // A mask of finite numbers drags the mean far from all else.
  const typical = clipped && mean < clipped.low ? clipped.low / 2 + clipped.high / 2 : mean;
  const least = kind === "log" && extent.high > 0 ? positivePart(extent, slices).low : extent.low;
  return {
    ...range,
    kind,
    map: settings.map === "automatic" ? automaticMap : settings.map,
    isReversed,
    linearWithin,
    reduction,
    typical: isDifference ? 0 : typical,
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
