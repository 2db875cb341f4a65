import {
  HAS_NAN,
  HAS_NEGATIVE_INFINITY,
  HAS_POSITIVE_INFINITY,
  type Overview,
} from "../../../../app/protocol/scans.ts";
import type { TileValues } from "../../../../app/protocol/tiles.ts";
import { elementCount } from "../../../../app/protocol/view-geometry.ts";

/** Elements as bins of one. A complex element counts by its magnitude. */
export function binsOf(values: TileValues, shape: readonly number[]): Overview {
  const count = elementCount(shape);
  const isPlain = values instanceof Float64Array && values.length === count;
  const finite = isPlain
    ? values.slice()
    : new Float64Array(count).map((_, index) =>
        values.length === count
          ? Number(values[index])
          : Math.hypot(Number(values[2 * index]), Number(values[2 * index + 1])),
      );
  const flags = new Uint8Array(count);
  for (let index = 0; index < count; index++) {
    const value = finite[index];
    if (Number.isFinite(value)) continue;
    flags[index] = value > 0 ? HAS_POSITIVE_INFINITY : value < 0 ? HAS_NEGATIVE_INFINITY : HAS_NAN;
    finite[index] = NaN;
  }
  return { shape, min: finite, max: finite, mean: finite, flags };
}

/** Gathers bins into fewer. Extremes and flags stay exact; a mean weighs each bin alike. */
export class BinMerger {
  readonly merged: Overview;
  /** How many bins with a finite element each has taken. */
  readonly #counts: Uint32Array;

  constructor(shape: readonly number[]) {
    const count = elementCount(shape);
    const [min, max, mean] = [0, 1, 2].map(() => new Float64Array(count).fill(NaN));
    this.merged = { shape, min, max, mean, flags: new Uint8Array(count) };
    this.#counts = new Uint32Array(count);
  }

  add(target: number, source: Overview, bin: number): void {
    const { min, max, mean, flags } = this.merged;
    flags[target] |= source.flags[bin];
    if (Number.isNaN(source.min[bin])) return;
    const count = ++this.#counts[target];
    if (count === 1 || source.min[bin] < min[target]) min[target] = source.min[bin];
    if (count === 1 || source.max[bin] > max[target]) max[target] = source.max[bin];
    mean[target] =
      count === 1 ? source.mean[bin] : mean[target] + (source.mean[bin] / count - mean[target] / count);
  }
}

/** Merges each box of so many rows and columns of bins. */
export function coarsen(source: Overview, rowFactor: number, columnFactor: number): Overview {
  const [layers, rows, columns] = source.shape;
  const [height, width] = [Math.ceil(rows / rowFactor), Math.ceil(columns / columnFactor)];
  const merger = new BinMerger([layers, height, width]);
  for (let layer = 0, bin = 0; layer < layers; layer++) {
    for (let row = 0; row < rows; row++) {
      const start = (layer * height + Math.floor(row / rowFactor)) * width;
      for (let column = 0; column < columns; column++)
        merger.add(start + Math.floor(column / columnFactor), source, bin++);
    }
  }
  return merger.merged;
}
