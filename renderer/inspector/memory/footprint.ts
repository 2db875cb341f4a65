// Which elements of a storage a view touches, worked out from its strides alone.
import type { ViewMetadata } from "../../../app/protocol/view.ts";

/** Windows that overlap are counted one by one, and no more of them than this. */
const MOST_STEPS = 2_000_000;

interface Level {
  readonly size: number;
  readonly stride: number;
  /** The number of elements under one index of this level, and the distance from their first to their last. */
  readonly innerCount: number;
  readonly innerExtent: number;
}

/** The lowest position in the storage that a view touches. */
export function firstTouched({ offset, shape, strides }: ViewMetadata): number {
  return strides.reduce(
    (sum, stride, dimension) => sum + Math.min(0, stride * (shape[dimension] - 1)),
    offset,
  );
}

/** Widest stride first, without the dimensions that go nowhere. */
function levelsOf({ shape, strides }: ViewMetadata): Level[] {
  const moving = shape
    .map((size, dimension) => ({ size, stride: Math.abs(strides[dimension]) }))
    .filter(({ size, stride }) => size > 1 && stride > 0)
    .sort((a, b) => a.stride - b.stride);
  const levels: Level[] = [];
  let [innerCount, innerExtent] = [1, 0];
  for (const { size, stride } of moving) {
    const inner = levels.at(0);
    // Windows that slide along an evenly spaced run touch one longer run.
    const joins = inner && stride % inner.stride === 0 && stride <= inner.size * inner.stride;
    if (joins) levels[0] = { ...inner, size: inner.size + ((size - 1) * stride) / inner.stride };
    else levels.unshift({ size, stride, innerCount, innerExtent });
    innerCount = levels[0].size * levels[0].innerCount;
    innerExtent += (size - 1) * stride;
  }
  return levels;
}

/**
 * For each run of the storage between two edges, the share that the view touches. Undefined for a view that
 * overlaps itself too much to count.
 */
export function footprint(view: ViewMetadata, edges: readonly number[]): number[] | undefined {
  const levels = levelsOf(view);
  let steps = 0;
  const countBelow = (limit: number, depth: number): number => {
    if (limit <= 0) return 0;
    if (depth === levels.length) return 1;
    const { size, stride, innerCount, innerExtent } = levels[depth];
    const whole = Math.max(0, Math.min(size, Math.ceil((limit - innerExtent) / stride)));
    let count = whole * innerCount;
    for (let index = whole; index < size && index * stride < limit && ++steps < MOST_STEPS; index++)
      count += countBelow(limit - index * stride, depth + 1);
    return count;
  };
  const counts = edges.map((edge) => countBelow(edge - firstTouched(view), 0));
  if (steps >= MOST_STEPS) return undefined;
  return edges
    .slice(1)
    .map((edge, run) => Math.min(1, (counts[run + 1] - counts[run]) / (edge - edges[run])));
}
