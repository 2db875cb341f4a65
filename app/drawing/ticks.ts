import { largestMagnitude, powerOfTen, type Range, type ValueAxis } from "./value-axis.ts";

const MOST_DIGITS = 17;

/** A number's shortest text, with an exponent where that is easier to read. */
export function numberText(value: number): string {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(value);
  const short = value.toExponential().replace("e+", "e");
  return size > 1 && size <= 2 ** 53 && String(value).length <= short.length ? String(value) : short;
}

/** The shortest decimal of four digits or more that the axis puts within `tolerance` of a value's own place. */
export function roundedOn(axis: ValueAxis, value: number, tolerance = 0.002): number {
  if (Number.isInteger(value) && Math.abs(value) < 1e6) return value;
  const fraction = axis.fractionOf(value);
  const below = value - axis.valueAt(fraction - tolerance);
  const above = axis.valueAt(fraction + tolerance) - value;
  const slack = axis.low === axis.high ? Math.abs(value) * 1e-7 : Math.max(below, above);
  for (let digits = 4; digits < MOST_DIGITS; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.abs(rounded - value) <= slack) return rounded;
  }
  return value;
}

/** A value in as many digits as tell it from its neighbours on an axis. */
export function textOn(axis: ValueAxis, value: number): string {
  return numberText(roundedOn(axis, value));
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
  return inside.length >= 2 ? inside : evenTicks(axis, count);
}
