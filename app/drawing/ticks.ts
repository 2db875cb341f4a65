import { BRIEF_DIGITS, MOST_DIGITS, roundedText } from "../text/numbers.ts";
import { largestMagnitude, powerOfTen, type Range, type ValueAxis } from "./value-axis.ts";

/** How far along an axis, as a fraction of it, rounding may move a value. */
const TOLERANCE = 0.002;

/** A value as a summary writes it, with more digits where an axis is so narrow that it needs them. */
export function textOn(axis: ValueAxis, value: number): string {
  const fraction = axis.fractionOf(value);
  const below = value - axis.valueAt(fraction - TOLERANCE);
  const above = axis.valueAt(fraction + TOLERANCE) - value;
  const slack = axis.low === axis.high ? Infinity : Math.max(below, above);
  let digits = BRIEF_DIGITS;
  while (digits < MOST_DIGITS && Math.abs(Number(roundedText(value, digits)) - value) > slack) digits++;
  // An axis has one zero, with no sign.
  return roundedText(value === 0 ? 0 : value, digits);
}

/** At most about `count` multiples of 1, 2 or 5 times a power of ten, each the float64 nearest its decimal. */
export function evenTicks(range: Range, count: number, leastStep = 0): number[] {
  const { low, high } = range;
  const finest = Math.max(leastStep, 4 * Number.EPSILON * largestMagnitude(range), 1e-320);
  const rough = Math.min(Math.max(high / count - low / count, finest), 1e308);
  const exponent = Math.floor(Math.log10(rough));
  const unit = powerOfTen(exponent);
  const multiple = [1, 2, 5].find((times) => times * unit >= rough * 0.999) ?? 10;
  const first = Math.floor(low / (multiple * unit));
  const length = Math.ceil(high / (multiple * unit)) - first + 1;
  return Array.from({ length }, (_, place) => Number(`${(first + place) * multiple}e${exponent}`)).filter(
    (tick) => tick >= low && tick <= high,
  );
}

/** Powers of ten in a range above zero. */
function decadeTicks({ low, high }: Range, count: number): number[] {
  if (low > high) return [];
  const exponents = { low: Math.log10(low) - 1e-9, high: Math.log10(high) + 1e-9 };
  if ((exponents.high - exponents.low) * 3 > count) return evenTicks(exponents, count, 1).map(powerOfTen);
  return evenTicks({ ...exponents, low: exponents.low - 1 }, Infinity, 1).flatMap((exponent) =>
    [1, 2, 5].map((times) => Number(`${times}e${exponent}`)),
  );
}

function curvedTicks({ low, high, kind, linearWithin }: ValueAxis, count: number): number[] {
  if (kind === "log") return decadeTicks({ low, high }, count);
  const each = low < 0 && high > 0 ? count / 2 : count;
  const side = (near: number, far: number): number[] =>
    decadeTicks({ low: Math.max(near, 2 * linearWithin), high: far }, each);
  return [
    ...side(-high, -low)
      .map((tick) => -tick)
      .reverse(),
    0,
    ...side(low, high),
  ];
}

/** About `count` round values within an axis, rising. */
export function ticksOf(axis: ValueAxis, count: number): number[] {
  if (axis.low === axis.high) return [axis.low];
  const curved = axis.kind === "linear" ? [] : curvedTicks(axis, count);
  const inside = [...new Set(curved)].filter((tick) => tick >= axis.low && tick <= axis.high);
  if (inside.length >= 2) return inside;
  // Even ticks would crowd together at the top of an axis that spans decades.
  return axis.kind === "log" && axis.high > 100 * axis.low
    ? ticksOf(axis, count + 1)
    : evenTicks(axis, count);
}
