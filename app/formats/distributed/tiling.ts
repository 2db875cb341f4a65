import { shapeText, type Sizes } from "../../torch/layout/shape.ts";
import type { Shard } from "./metadata.ts";

/** A shard has two corners to the power of this. */
const MOST_SPLIT_DIMENSIONS = 6;

/**
 * Throws unless each element lies in exactly one shard. A box is the sum of the orthants at its corners, with
 * alternating signs, so boxes tile another just if their signed corners cancel its own.
 */
export function checkTiling(sizes: Sizes, shards: readonly Shard[]): void {
  const isInside = ({ start, sizes: own }: Shard): boolean =>
    [start, own].every(({ length }) => length === sizes.length) &&
    sizes.every((size, dim) => start[dim] >= 0 && own[dim] >= 0 && start[dim] + own[dim] <= size);
  if (!shards.every(isInside)) throw new Error(`a shard lies outside its shape ${shapeText(sizes)}`);
  if (shards.length > 0 && sizes.includes(0)) return;
  const split = sizes.flatMap((size, dim) => (shards.some((shard) => shard.sizes[dim] < size) ? dim : []));
  if (split.length > MOST_SPLIT_DIMENSIONS)
    throw new Error(`it is split along more than the limit of ${MOST_SPLIT_DIMENSIONS} dimensions`);
  const counts = new Map<string, number>();
  const addCorners = (start: Sizes, own: Sizes, sign: number, place = 0, corner = ""): void => {
    if (place === split.length) return void counts.set(corner, (counts.get(corner) ?? 0) + sign);
    const dim = split[place];
    addCorners(start, own, sign, place + 1, `${corner} ${start[dim]}`);
    addCorners(start, own, -sign, place + 1, `${corner} ${start[dim] + own[dim]}`);
  };
  addCorners(
    sizes.map(() => 0),
    sizes,
    -1,
  );
  for (const shard of shards) addCorners(shard.start, shard.sizes, 1);
  if ([...counts.values()].some((count) => count !== 0))
    throw new Error(`its shards leave a gap in its shape ${shapeText(sizes)}, or overlap`);
}
