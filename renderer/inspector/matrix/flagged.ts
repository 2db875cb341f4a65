// Which rows or columns are dead or outlying. Quartiles decide, so the odd ones cannot hide each other.
import {
  HAS_NAN,
  HAS_POSITIVE_INFINITY,
  type Overview,
  type Statistics,
} from "../../../app/protocol/scans.ts";
import { narrow } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { scan } from "../../scanning/scan.ts";
import { nonFiniteCount } from "../non-finite.ts";

export const DEAD_SHARE = 0.01;
const LEAST_OUTLYING_FACTOR = 2;

/** A value below `dead` is dead, and one above `outlying` is outlying. */
export interface Limits {
  readonly dead: number;
  readonly outlying: number;
}

/** Where the quartiles of a profile's non-zero values lie among all its finite ones. Most rows of a change may be 0. */
export function quartileFractions(found: Statistics): number[] {
  const finite = found.count - nonFiniteCount(found);
  const last = finite - found.zeroCount - 1;
  // Each is one of the values, since a share of a lone outlier would raise the fence over it.
  const ranks = [Math.ceil(last / 4), Math.floor(last / 2), Math.floor((3 * last) / 4)];
  return ranks.map((rank) => (last < 0 ? 0 : (found.zeroCount + rank) / Math.max(finite - 1, 1)));
}

/** The upper limit is Tukey's far-out fence on the logarithms, and no less than a multiple of the median. */
export function limitsOf(quartiles: readonly (number | null)[]): Limits {
  const [lower, median, upper] = quartiles.map((value) => value ?? 0);
  const fence = lower > 0 ? upper * (upper / lower) ** 3 : 0;
  const dead = Math.max(DEAD_SHARE * median, Number.MIN_VALUE);
  return {
    dead,
    outlying: Math.min(Math.max(fence, LEAST_OUTLYING_FACTOR * median, dead), Number.MAX_VALUE),
  };
}

export type Flag = "dead" | "outlying" | "nan" | "infinite";

export function holds(flag: Flag, { min, max, flags }: Overview, bin: number, limits: Limits): boolean {
  if (flag === "dead") return min[bin] < limits.dead;
  if (flag === "outlying") return max[bin] > limits.outlying;
  return (flags[bin] & (flag === "nan" ? HAS_NAN : HAS_POSITIVE_INFINITY)) !== 0;
}

const BINS_PER_LOOK = 4096;

/** The first or the last flagged place of a profile from `start` up to `end`, by overviews that close in on it. */
export async function findFlagged(
  { vector, limits }: { readonly vector: Operand; readonly limits: Limits },
  flag: Flag,
  [start, end]: readonly [number, number],
  isLast: boolean,
): Promise<number | undefined> {
  while (start < end) {
    const bin = Math.ceil((end - start) / BINS_PER_LOOK);
    const bins = await scan("tensor/overview", {
      operand: narrow(vector, 0, start, end - start),
      binShape: [bin],
    });
    const found = bins.flags[isLast ? "findLastIndex" : "findIndex"]((_, at) =>
      holds(flag, bins, at, limits),
    );
    if (found < 0) break;
    start += found * bin;
    if (bin === 1) return start;
    end = Math.min(end, start + bin);
  }
  return undefined;
}
