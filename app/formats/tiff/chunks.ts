// Where a page's strips or tiles lie.
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Layout } from "./layout.ts";
import { isPlain } from "./packing.ts";
import type { Page } from "./pages.ts";
import { TAG, UNCOMPRESSED } from "./tags.ts";

/** How many chunks lie along each of a layout's five dimensions. */
export const gridOf = ({ stored, chunk }: Layout): number[] =>
  stored.map((size, dim) => Math.ceil(size / chunk[dim]));

/** Of a page with no compression. */
export function plainBytes({ stored, bits }: Layout): number {
  return stored[0] * stored[1] * stored[2] * Math.ceil((stored[3] * stored[4] * bits) / 8);
}

/** There are at least `count` of each. Both are 0 for a chunk that was never written. */
export function chunksOf(page: Page, count: number): [positions: number[], lengths: number[]] {
  const { layout, file } = page;
  const hasTiles = page.has(TAG.TileOffsets);
  const positions = page.numbers(hasTiles ? TAG.TileOffsets : TAG.StripOffsets);
  let lengths = page.numbers(hasTiles ? TAG.TileByteCounts : TAG.StripByteCounts);
  if (layout.compression === UNCOMPRESSED) {
    // The length of a lone strip is often wrong or left out.
    if (count === 1 && !layout.isTiled && positions[0] > 0) lengths = [plainBytes(layout)];
  } else if (file.isLsm) {
    // Zeiss gives the length before compression. LZW marks its own end, and grows by under a half.
    lengths = lengths.map((length, index) => Math.min(2 * length + 8, file.source.size - positions[index]));
  }
  const listed = Math.min(positions.length, lengths.length);
  if (!(listed >= count))
    throw new Error(
      `a page lists ${listed} ${layout.isTiled ? "tiles" : "strips"}, where its shape needs ${count}`,
    );
  return [positions, lengths];
}

/** Where its elements start, if they are plain and lie in order with no gaps. */
export function runOf(page: Page): number | undefined {
  const { layout } = page;
  const { stored, chunk } = layout;
  if (layout.isTiled || !isPlain(layout) || stored.includes(0)) return undefined;
  const grid = gridOf(layout);
  const count = elementCount(grid);
  const [positions, lengths] = chunksOf(page, count);
  const rowBytes = (stored[3] * stored[4] * layout.bits) / 8;
  let end = positions[0];
  for (let index = 0; index < count; index++) {
    const bytes = rowBytes * Math.min(chunk[2], stored[2] - (index % grid[2]) * chunk[2]);
    if (positions[index] !== end || lengths[index] < bytes) return undefined;
    end += bytes;
  }
  return positions[0] > 0 ? positions[0] : undefined;
}
