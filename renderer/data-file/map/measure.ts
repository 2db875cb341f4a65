import { type ColourScale, colourScale } from "../../../app/drawing/colour-scale.ts";
import { aboutZero } from "../../inspector/colours/plan-scale.ts";

/** Why a tensor has no place on the colour bar. Each has a pattern of its own. */
export const BLANKS = {
  unchanged: "Unchanged",
  resized: "Only resized",
  zeros: "All zeros in one",
  missing: "In one file",
  unread: "Not read yet",
  none: "No value",
} as const;

/** What the cell of such a tensor says, if it has room. */
export const BLANK_SIGNS: Partial<Record<Blank, string>> = { unchanged: "=", resized: "±", zeros: "≠" };

export type Blank = keyof typeof BLANKS;

export interface Reading {
  /** NaN and the infinities have their own colours. */
  readonly value: number | Blank;
  /** The value in full, or why there is none. */
  readonly text: string;
  /** It is of the data as it was before the file changed. */
  readonly isStale?: boolean;
}

export const UNREAD: Reading = { value: "unread", text: BLANKS.unread };

/** What a map can be coloured by. A new object means that its readings have changed. */
export interface Measure {
  readonly title: string;
  readonly read: (id: string) => Reading;
  /** A function in the cell language that gives the same number. */
  readonly code: string;
  /** Whether a linear scale does, so that changes of much the same size look alike. */
  readonly startsAtZero?: boolean;
}

/** Magnitudes that span more than this factor are coloured by their logarithms, unless the user says otherwise. */
const WIDEST_LINEAR = 50;

/** The scale over some readings, and the blanks among them. There is no scale if none is a number. */
export function scaleOver(
  readings: readonly Reading[],
  { isLog, isDark, startsAtZero }: { isLog?: boolean; isDark: boolean; startsAtZero?: boolean },
): { scale?: ColourScale; blanks: Blank[] } {
  const found = new Set(readings.map(({ value }) => value));
  const blanks = (Object.keys(BLANKS) as Blank[]).filter((blank) => found.has(blank));
  if (found.size === blanks.length) return { blanks };
  let [low, high, smallest] = [Infinity, -Infinity, Infinity];
  for (const value of found) {
    if (typeof value !== "number" || !Number.isFinite(value)) continue;
    [low, high] = [Math.min(low, value), Math.max(high, value)];
    if (value !== 0) smallest = Math.min(smallest, Math.abs(value));
  }
  if (low > high) low = high = 0;
  const isSigned = low < 0 && high > 0;
  const isCurved = smallest < Infinity && (isLog ?? Math.max(-low, high) > WIDEST_LINEAR * smallest);
  const kind = !isCurved ? "linear" : low < 0 ? "symlog" : "log";
  const scale = colourScale({
    ...(isSigned
      ? aboutZero({ low, high })
      : { low: kind === "log" ? smallest : startsAtZero ? 0 : low, high }),
    kind,
    linearWithin: undefined,
    reduction: "extreme",
    isReversed: false,
    map: isSigned ? "blueRed" : "viridis",
    isDark,
    typical: 0,
    isProvisional: false,
    outliers: {
      below: false,
      above: false,
      nonPositive: kind === "log" && low === 0,
      nan: found.has(NaN),
      positiveInfinity: found.has(Infinity),
      negativeInfinity: found.has(-Infinity),
    },
  });
  return { scale, blanks };
}
