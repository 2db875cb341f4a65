import { HAS_NAN, HAS_POSITIVE_INFINITY, type Overview } from "../protocol/scans.ts";
import {
  COLOUR_MAPS,
  type ColourMap,
  inTheme,
  lookupTable,
  type MapName,
  type Marks,
  pixelOfColour,
} from "./colour-maps.ts";
import { type Range, type ScaleKind, type ValueAxis, valueAxis } from "./value-axis.ts";

/** What the slice holds that the range does not. */
export interface Outliers extends Readonly<Record<keyof Marks, boolean>> {
  readonly below: boolean;
  readonly above: boolean;
}

/** Which value a pixel shows when it stands for many elements. "extreme" is the one that stands out most. */
export type Reduction = "extreme" | "max" | "min" | "mean";

/** All that decides a scale, as plain data. */
export interface ScalePlan extends Range {
  readonly kind: ScaleKind;
  readonly linearWithin: number | undefined;
  readonly reduction: Reduction;
  readonly isReversed: boolean;
  readonly map: MapName;
  readonly isDark: boolean;
  /** The value that stands out least. */
  readonly typical: number;
  readonly outliers: Outliers;
  /** True while the range comes from less than it should, because a long scan has not ended. */
  readonly isProvisional: boolean;
}

/** Turns values into colours. It never changes, so it can be compared by identity. */
export interface ColourScale extends ValueAxis, Pick<ScalePlan, "outliers" | "isProvisional"> {
  readonly map: ColourMap;
  /** A pixel as a Uint32Array over ImageData holds it. NaN and each infinity have their own. */
  readonly pixelOf: (value: number) => number;
  /** The value that stands for a bin: NaN or +Inf if it holds any, -Inf if it holds nothing else, or by the reduction. */
  readonly valueOf: (overview: Overview, bin: number) => number;
}

/** How much further from a bin's mean one extreme must lie than the other, to be a spike. */
const LOPSIDED = 1.5;

/**
 * A spike is the extreme that lies far from its bin's mean. On a ramp both are equally far, and rounding would
 * pick between them at random, so there the one further from the typical value wins, which changes sides only once.
 */
function minStandsOut(
  { fractionOf }: ValueAxis,
  typical: number,
): (overview: Overview, bin: number) => boolean {
  const centre = fractionOf(typical);
  // Three separate calls of `fractionOf` are more than V8 inlines, and it would then box each number.
  const places = new Float64Array(3);
  return ({ min, mean, max }, bin) => {
    if (min[bin] === max[bin]) return true;
    places[0] = min[bin];
    places[1] = mean[bin];
    places[2] = max[bin];
    for (let place = 0; place < 3; place++) places[place] = fractionOf(places[place]);
    const down = places[1] - places[0];
    const up = places[2] - places[1];
    return down > LOPSIDED * up || (up <= LOPSIDED * down && centre - places[0] > places[2] - centre);
  };
}

/** The part of a map that a range uses. Zero keeps the middle of a diverging one, so that x and -x are as strong. */
function stretchOf(axis: ValueAxis, map: ColourMap): [number, number] {
  if (!map.isDiverging || axis.low > 0 || axis.high < 0) return [0, 1];
  const zero = axis.fractionOf(0);
  const reach = 2 * Math.max(zero, 1 - zero);
  return [0.5 - zero / reach, 0.5 + (1 - zero) / reach];
}

export function colourScale(plan: ScalePlan): ColourScale {
  const { kind, reduction, outliers, isProvisional } = plan;
  const axis = valueAxis(plan, kind, plan.linearWithin);
  const { fractionOf } = axis;
  const map = inTheme(COLOUR_MAPS[plan.map], plan.isDark);
  const table = lookupTable(map, plan.isDark);
  const [first, last] = stretchOf(axis, map).map(
    (at) => (plan.isReversed ? 1 - at : at) * (table.length - 1),
  );
  const nan = pixelOfColour(map.marks.nan);
  const positiveInfinity = pixelOfColour(map.marks.positiveInfinity);
  const negativeInfinity = pixelOfColour(map.marks.negativeInfinity);
  const nonPositive = pixelOfColour(map.marks.nonPositive);
  const floor = kind === "log" ? 0 : -Infinity;
  const isMinExtreme = minStandsOut(axis, plan.typical);

  return {
    ...axis,
    map,
    outliers,
    isProvisional,
    pixelOf: (value) => {
      if (value > floor && value < Infinity)
        return table[(first + fractionOf(value) * (last - first) + 0.5) | 0];
      if (value === Infinity) return positiveInfinity;
      if (value === -Infinity) return negativeInfinity;
      return value <= 0 ? nonPositive : nan;
    },
    valueOf: (overview, bin) => {
      const flags = overview.flags[bin];
      if (flags !== 0) {
        if (flags & HAS_NAN) return NaN;
        if (flags & HAS_POSITIVE_INFINITY) return Infinity;
        if (Number.isNaN(overview.min[bin])) return -Infinity;
      }
      if (reduction === "mean") return overview.mean[bin];
      const isMin = reduction === "extreme" ? isMinExtreme(overview, bin) : reduction === "min";
      return (isMin ? overview.min : overview.max)[bin];
    },
  };
}
