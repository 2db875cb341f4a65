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

/** Over so small a share of its values, any curve is straight, and a logarithm would only lose digits. */
const NARROW = 1e-6;
const SYMLOG_DECADES = 3;

/** The float64 nearest a power of ten, which `10 ** exponent` is not always. */
export function powerOfTen(exponent: number): number {
  return Number(`1e${exponent}`);
}

export function largestMagnitude({ low, high }: Range): number {
  return Math.max(-low, high);
}

/** The function that an axis is even in. `unit` is where symlog bends, and what keeps a linear span finite. */
interface Curve {
  readonly kind: ScaleKind;
  readonly unit: number;
}

function curveOf(range: Range, kind: ScaleKind, linearWithin: number): Curve {
  const [span, largest] = [range.high - range.low, largestMagnitude(range)];
  const bends = kind === "log" || (kind === "symlog" && largest > NARROW * linearWithin);
  if (bends && span > NARROW * largest) return { kind, unit: linearWithin };
  return { kind: "linear", unit: span < Infinity ? 1 : 0.5 };
}

/** One function for every kind, so that V8 can inline it in a loop over pixels and box no number. */
function placeOn({ kind, unit }: Curve, value: number): number {
  if (kind === "linear") return value * unit;
  if (kind === "log") return Math.log(value);
  const size = Math.abs(value);
  return (
    Math.sign(value) * (size / unit < Infinity ? Math.log1p(size / unit) : Math.log(size) - Math.log(unit))
  );
}

function valueOn({ kind, unit }: Curve, place: number): number {
  if (kind === "linear") return place / unit;
  if (kind === "log") return Math.exp(place);
  const size = Math.abs(place);
  return (
    Math.sign(place) *
    (Math.expm1(size) < Infinity ? Math.expm1(size) * unit : Math.exp(size + Math.log(unit)))
  );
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
  const curve = curveOf(range, kind, linearWithin);
  const start = placeOn(curve, low);
  const length = placeOn(curve, high) - start;
  return {
    low,
    high,
    kind,
    linearWithin,
    fractionOf: (value) => {
      if (value > low) return value < high ? (placeOn(curve, value) - start) / length : 1;
      return value === high ? 0.5 : 0;
    },
    valueAt: (fraction) => {
      if (fraction <= 0) return low;
      return fraction >= 1 ? high : Math.max(low, Math.min(valueOn(curve, start + fraction * length), high));
    },
  };
}
