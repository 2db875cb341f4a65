// Cuts a dataset into boxes that fit the library's memory.
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";

/** HDF5 keeps a few kilobytes for each chunk that one read touches. */
const MOST_CHUNKS = 2048;

export interface Box {
  readonly start: Sizes;
  readonly sizes: Sizes;
}

/** Whole chunks, so that none is unpacked twice: at least one, and otherwise at most `most` elements. */
export function boxSizes(shape: Sizes, chunk: Sizes | null, most: number): Sizes {
  const sizes = chunk ? [...chunk] : shape.map(() => 1);
  let remaining = Math.min(most / elementCount(sizes), chunk ? MOST_CHUNKS : Infinity);
  for (let dim = shape.length - 1; dim >= 0; dim--) {
    const repeats = Math.max(1, Math.min(Math.floor(remaining), Math.ceil(shape[dim] / sizes[dim])));
    sizes[dim] *= repeats;
    remaining /= repeats;
  }
  return sizes;
}

/** Boxes of these sizes, or smaller at the edges, that cover the shape. */
export function* boxesOf(shape: Sizes, sizes: Sizes, start: Sizes = []): Generator<Box, void, void> {
  const dim = start.length;
  if (dim === shape.length)
    return yield { start, sizes: sizes.map((size, each) => Math.min(size, shape[each] - start[each])) };
  for (let index = 0; index < shape[dim]; index += sizes[dim])
    yield* boxesOf(shape, sizes, [...start, index]);
}
