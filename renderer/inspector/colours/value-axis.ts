// d3's scales are not used here: their arithmetic overflows on -1e308..1e308, and blurs a narrow logarithmic range.

export type ScaleKind = "linear" | "log" | "symlog";

/** Both ends are finite, and `low` is at most `high`. */
export interface Range {
  readonly low: number;
  readonly high: number;
}

/** Lays a range along a line. */
export interface ValueAxis extends Range {
  readonly kind: ScaleKind;
  /** The magnitude below which a symlog axis is straight. */
  readonly linearWithin: number;
  /** From 0 at `low` to 1 at `high`, and clamped. A range of one value has it at 0.5. */
  readonly fractionOf: (value: number) => number;
  readonly valueAt: (fraction: number) => number;
}

/** A rising function and its inverse. */
type Curve = readonly [(value: number) => number, (place: number) => number];

/** Over so small a share of its values, any curve is straight, and a logarithm would only lose digits. */
const NARROW = 1e-6;
const SYMLOG_DECADES = 3;

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** The float64 nearest a power of ten, which `10 ** exponent` is not always. */
export function powerOfTen(exponent: number): number {
  return Number(`1e${exponent}`);
}

export function largestMagnitude({ low, high }: Range): number {
  return Math.max(-low, high);
}

function symlogCurve(linearWithin: number): Curve {
  const shift = Math.log(linearWithin);
  // Each has a second form for where the first overflows.
  const rise = (size: number): number =>
    size / linearWithin < Infinity ? Math.log1p(size / linearWithin) : Math.log(size) - shift;
  const fall = (size: number): number =>
    size < 700 ? Math.expm1(size) * linearWithin : Math.exp(size + shift);
  return [
    (value) => (value < 0 ? -rise(-value) : rise(value)),
    (place) => (place < 0 ? -fall(-place) : fall(place)),
  ];
}

function curveOf(range: Range, kind: ScaleKind, linearWithin: number): Curve {
  const [span, largest] = [range.high - range.low, largestMagnitude(range)];
  if (span > NARROW * largest) {
    if (kind === "log") return [Math.log, Math.exp];
    if (kind === "symlog" && largest > NARROW * linearWithin) return symlogCurve(linearWithin);
  }
  const shrink = span < Infinity ? 1 : 0.5;
  return [(value) => value * shrink, (place) => place / shrink];
}

function automaticLinearWithin(range: Range): number {
  const decade = Math.floor(Math.log10(largestMagnitude(range) || 1));
  return powerOfTen(decade - SYMLOG_DECADES) || Number.MIN_VALUE;
}

/** A logarithmic axis needs a range above zero. */
export function valueAxis(
  range: Range,
  kind: ScaleKind,
  linearWithin = automaticLinearWithin(range),
): ValueAxis {
  const { low, high } = range;
  const [placeOf, valueOf] = curveOf(range, kind, linearWithin);
  const start = placeOf(low);
  const length = placeOf(high) - start;
  return {
    low,
    high,
    kind,
    linearWithin,
    fractionOf: (value) => {
      if (value > low) return value < high ? (placeOf(value) - start) / length : 1;
      return value === high ? 0.5 : 0;
    },
    valueAt: (fraction) => {
      if (fraction <= 0) return low;
      return fraction >= 1 ? high : clamp(valueOf(start + fraction * length), low, high);
    },
  };
}
