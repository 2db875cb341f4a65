import { themeValue } from "../../ui/theme.ts";
import { pixelAt, type Track } from "../canvas/geometry/track.ts";
import { type Flag, holds } from "./flagged.ts";
import type { Profile, Stretch } from "./use-profiles.ts";

export const LANE_PIXELS = 14;
/** A flagged row is at least this thick, however many rows share a pixel. */
const MARK_PIXELS = 2;
/** Bars end at this multiple of the limit for outliers, or one far outlier would flatten all the rest. */
const HEADROOM = 1.5;

/** Each is lower than the one before, so that all show where they share a pixel. */
const MARKS: readonly (readonly [Flag, colour: string, height: number])[] = [
  ["outlying", "accent", 1],
  ["nan", "nan", 0.8],
  ["dead", "cool", 0.55],
];

/** What a pixel or a cell covers. */
interface Bar {
  readonly from: number;
  to: number;
  low: number;
  high: number;
  readonly flags: Set<Flag>;
}

/** `close` takes the place of the coarser bins that it covers. */
function barsOf(track: Track, profile: Profile, close: Stretch | undefined, ratio: number): Bar[] {
  const bars: Bar[] = [];
  const add = ({ start, bin, bins }: Stretch, first: number, end: number): void => {
    const [from, to] = [
      Math.max(first, track.offset / track.cell),
      Math.min(end, (track.offset + track.viewport) / track.cell),
    ];
    for (let at = Math.floor((from - start) / bin); from < to && start + at * bin < to; at++) {
      const edge = (place: number): number => pixelAt(track, 0, place) * ratio;
      const near = Math.max(0, Math.floor(edge(Math.max(start + at * bin, first))));
      const far = Math.max(near + 1, Math.floor(edge(Math.min(start + (at + 1) * bin, end))));
      if (bars.at(-1)?.from !== near)
        bars.push({ from: near, to: far, low: Infinity, high: 0, flags: new Set() });
      const bar = bars.at(-1)!;
      bar.to = far;
      if (bins.min[at] < bar.low) bar.low = bins.min[at];
      if (bins.max[at] > bar.high) bar.high = bins.max[at];
      for (const flag of ["dead", "outlying", "nan", "infinite"] as const)
        if (holds(flag, bins, at, profile.limits)) bar.flags.add(flag);
    }
  };
  const first = close?.start ?? track.count;
  const end = close ? Math.min(track.count, first + close.bin * close.bins.shape[0]) : track.count;
  add(profile.whole, 0, first);
  if (close) add(close, first, end);
  add(profile.whole, end, track.count);
  return bars;
}

/** Draws one profile along x, in device pixels, as bars that stand on y = 0 and rise towards negative y. */
export function drawLane(
  context: CanvasRenderingContext2D,
  track: Track,
  profile: Profile,
  close: Stretch | undefined,
  { ratio, marksDead }: { readonly ratio: number; readonly marksDead: boolean },
): void {
  const height = Math.floor((LANE_PIXELS - 2) * ratio);
  const top = Math.min(profile.largest, HEADROOM * profile.limits.outlying) || 1;
  const heightOf = (value: number): number => Math.min(value / top, 1) * height;
  const bars = barsOf(track, profile, close, ratio);
  const lengthOf = ({ from, to }: Bar): number => to - from - Number(to - from > 4 * ratio);
  for (const bar of bars) {
    context.fillStyle = themeValue("line-strong");
    context.fillRect(bar.from, 0, lengthOf(bar), -heightOf(bar.flags.has("infinite") ? Infinity : bar.high));
    context.fillStyle = themeValue("faint");
    if (bar.low < Infinity) context.fillRect(bar.from, 0, lengthOf(bar), -heightOf(bar.low));
  }
  const end = Math.floor(track.viewport * ratio);
  for (const [flag, colour, share] of MARKS) {
    if (flag === "dead" && !marksDead) continue;
    context.fillStyle = themeValue(colour);
    for (const bar of bars.filter(({ flags }) => flags.has(flag))) {
      const length = Math.max(lengthOf(bar), Math.round(MARK_PIXELS * ratio));
      context.fillRect(
        Math.min(bar.from, length > lengthOf(bar) ? end - length : end),
        0,
        length,
        -Math.round(share * height),
      );
    }
  }
}
