// Which bins of a picture show a NaN or an infinity. NaN and +Inf always do. -Inf is most often a mask, so it gives way
// to the values that share its bin, unless there is so little of it nearby that it would be lost.
import { HAS_NAN, HAS_NEGATIVE_INFINITY, HAS_POSITIVE_INFINITY, type Overview } from "../protocol/scans.ts";
import { type PictureMarks, pixelOfColour } from "./colour-maps.ts";

/** A bin's neighbourhood reaches this far to each side. */
const REACH = 4;
/** With no more bins of its kind in its neighbourhood, itself among them, one is lone. The tip of a mask has more. */
const MOST_LONE = 4;
/** At the edge of a mask, about half of the neighbourhood is masked. */
const MOST_SPARSE_SHARE = 1 / 4;

/** The gravest last, since it is painted over the others. */
const KINDS = [
  ["negativeInfinity", HAS_NEGATIVE_INFINITY],
  ["positiveInfinity", HAS_POSITIVE_INFINITY],
  ["nan", HAS_NAN],
] as const;

/** Calls `meet` for each bin of a plane that has the flag, with the flagged and all the bins in its neighbourhood. */
function eachFlagged(
  flags: Uint8Array,
  columns: number,
  flag: number,
  meet: (bin: number, near: number, all: number) => void,
): void {
  if (!flags.some((found) => found & flag)) return;
  const [rows, stride] = [flags.length / columns, columns + 1];
  // A summed-area table.
  const sums = new Uint32Array((rows + 1) * stride);
  for (let row = 0, bin = 0; row < rows; row++) {
    for (let column = 0, inRow = 0; column < columns; column++) {
      if (flags[bin++] & flag) inRow++;
      sums[(row + 1) * stride + column + 1] = sums[row * stride + column + 1] + inRow;
    }
  }
  for (let row = 0, bin = 0; row < rows; row++) {
    const [top, bottom] = [Math.max(row - REACH, 0), Math.min(row + REACH + 1, rows)];
    for (let column = 0; column < columns; column++, bin++) {
      if (!(flags[bin] & flag)) continue;
      const left = Math.max(column - REACH, 0);
      const right = Math.min(column + REACH + 1, columns);
      const above = sums[top * stride + right] - sums[top * stride + left];
      const near = sums[bottom * stride + right] - sums[bottom * stride + left] - above;
      meet(bin, near, (bottom - top) * (right - left));
    }
  }
}

/**
 * Paints the marks over the colours of the values, and gives the lone pixels, which are easy to miss. Layers of bins
 * share `pixels` if that has room for only one.
 */
export function paintMarks(
  { shape, flags, min }: Overview,
  marks: PictureMarks,
  pixels: Uint32Array,
): number[] {
  const [rows, columns] = shape.slice(-2);
  const lone = new Set<number>();
  const bright = pixelOfColour(marks.loneNegativeInfinity);
  for (const [mark, flag] of KINDS) {
    const [pixel, mayBeMask] = [pixelOfColour(marks[mark]), flag === HAS_NEGATIVE_INFINITY];
    for (let start = 0; start < flags.length; start += rows * columns) {
      eachFlagged(flags.subarray(start, start + rows * columns), columns, flag, (bin, near, all) => {
        const isSparse = near <= MOST_SPARSE_SHARE * all;
        const isLone = near <= MOST_LONE && (isSparse || !mayBeMask);
        if (mayBeMask && !isSparse && near > MOST_LONE && !Number.isNaN(min[start + bin])) return;
        const index = (start + bin) % pixels.length;
        pixels[index] = mayBeMask && isLone ? bright : pixel;
        if (isLone) lone.add(index);
      });
    }
  }
  return [...lone];
}
