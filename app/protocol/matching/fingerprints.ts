// A few elements of a tensor, by which it can be recognised under another name without reading the rest.
import type { Statistics } from "../scans.ts";
import type { TileValues } from "../tiles.ts";
import { elementCount } from "../view-geometry.ts";
import type { ViewMetadata } from "../view.ts";

const MOST_SAMPLED = 256;
/** A sample has at most this many places in all dimensions but the last, so that it touches few pages or chunks. */
const MOST_RUNS = 16;

export interface Fingerprint {
  /** Equal for equal tensors. */
  readonly key: string;
  /** Whether it holds one round value throughout, like a fresh bias or norm, which says nothing of which tensor it is. */
  readonly isBlank: boolean;
  /** With 0 for NaN and infinities. */
  readonly sample: Float64Array;
}

/** Undefined for a tensor that has not been read. */
export type Fingerprints = (view: ViewMetadata) => Fingerprint | undefined;

export interface TensorReader {
  readonly tile: (view: ViewMetadata) => Promise<TileValues>;
  readonly statistics: (view: ViewMetadata) => Promise<Statistics>;
}

/** The steps are powers of two, so a tensor that has grown a little is sampled at the same places. */
export function gridOf(shape: readonly number[]): { count: number; step: number }[] {
  let runs = 1;
  return shape.map((size, dim) => {
    const isLast = dim === shape.length - 1;
    const count = Math.min(size, Math.floor((isLast ? MOST_SAMPLED : MOST_RUNS) / runs));
    runs *= count;
    return { count, step: 2 ** Math.floor(Math.log2(size / count)) };
  });
}

/** 64 bits. A collision could only bring two tensors to be compared in full. */
function hashOf(sample: Float64Array): string {
  let [low, high] = [1, 2];
  for (const word of new Int32Array(sample.buffer)) {
    low = Math.imul(low ^ word ^ (low >>> 15), 0x85ebca6b);
    high = (Math.imul(high ^ word ^ (high >>> 13), 0x9e3779b1) + low) | 0;
  }
  return `${low} ${high}`;
}

export async function fingerprintOf(view: ViewMetadata, read: TensorReader): Promise<Fingerprint> {
  const grid = gridOf(view.shape);
  const tile = await read.tile({
    ...view,
    shape: grid.map(({ count }) => count),
    strides: view.strides.map((stride, dim) => stride * grid[dim].step),
  });
  const sample = new Float64Array(tile.length);
  for (let place = 0; place < tile.length; place++) {
    const value = Number(tile[place]);
    if (Number.isFinite(value)) sample[place] = value;
  }
  const isConstant = sample.every((value) => value === sample[0]);
  const isRound = Math.fround(Number(sample[0].toPrecision(3))) === Math.fround(sample[0]);
  if (!isConstant || sample.length >= elementCount(view.shape))
    return { key: hashOf(sample), isBlank: isConstant && isRound, sample };
  // The sample may have missed all that is in a mask or a sparse tensor.
  const { min, max, zeroCount, nanCount } = await read.statistics(view);
  const key = [min?.value, min?.index, max?.value, max?.index, zeroCount, nanCount].join(" ");
  return { key, isBlank: isRound && min?.value === max?.value, sample };
}
