// Bins are put on device pixels here, and not by drawImage, which would drop some or blend them.
import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Panel, Scene } from "../geometry/scene.ts";
import { cellsInView, pixelAt, type Track } from "../geometry/track.ts";
import type { Tile } from "../tiles/tile.ts";

export interface PixelBuffer {
  readonly pixels: Uint32Array;
  readonly width: number;
  readonly height: number;
  /** Device pixels for each CSS pixel. */
  readonly ratio: number;
}

/** The device pixel where a cell starts. Without the 1e-4, a rounding error could leave a bin with no pixel. */
export function edgeAt(track: Track, panel: number, index: number, ratio: number): number {
  return Math.floor(pixelAt(track, panel, index) * ratio + 1e-4);
}

/** The first of a tile's bins that is in view along an axis, and the edges of it and of those after it. */
function binEdges(
  tile: Tile,
  axis: keyof Position,
  track: Track,
  panel: number,
  ratio: number,
  limit: number,
): [number, number[]] {
  const [start, bin] = [tile.first[axis], tile.bin[axis]];
  const end = Math.min(start + tile.size[axis], track.count);
  const [firstCell, endCell] = cellsInView(track, panel);
  const first = Math.max(0, Math.floor((firstCell - start) / bin));
  const edges = [];
  let index = start + first * bin;
  for (; index < Math.min(end, endCell); index += bin)
    edges.push(clamp(edgeAt(track, panel, index, ratio), 0, limit));
  // The last bin may be short, and gets a pixel all the same.
  const farEdge = Math.max(edgeAt(track, panel, Math.min(index, end), ratio), (edges.at(-1) ?? 0) + 1);
  return [first, [...edges, Math.min(farEdge, limit)]];
}

export function paintTile(
  raster: PixelBuffer,
  scene: Scene,
  panels: readonly Panel[],
  tile: Tile,
  colours: Uint32Array,
): void {
  const { pixels, width, height, ratio } = raster;
  const [, rows, columns] = tile.bins.shape;
  const edgesAcross: [number, number[]][] = [];
  const edgesDown: [number, number[]][] = [];
  for (const panel of panels) {
    const layer = panel.layer - tile.first.layer;
    if (layer < 0 || layer >= tile.size.layer) continue;
    const [firstColumn, xs] = (edgesAcross[panel.x] ??= binEdges(
      tile,
      "column",
      scene.x,
      panel.x,
      ratio,
      width,
    ));
    const [firstRow, ys] = (edgesDown[panel.y] ??= binEdges(tile, "row", scene.y, panel.y, ratio, height));
    const [left, right] = [xs[0], xs[xs.length - 1]];
    for (let row = 0; row < ys.length - 1 && ys[row] < height; row++) {
      const line = ys[row] * width;
      let bin = (layer * rows + firstRow + row) * columns + firstColumn;
      for (let column = 1, x = left; column < xs.length; column++, bin++)
        for (const colour = colours[bin]; x < xs[column]; x++) pixels[line + x] = colour;
      for (let y = ys[row] + 1; y < ys[row + 1]; y++)
        pixels.copyWithin(y * width + left, line + left, line + right);
    }
  }
}

/** Fills the panels in view with stripes, which cannot be mistaken for data. */
export function paintUnread(
  raster: PixelBuffer,
  scene: Scene,
  panels: readonly Panel[],
  ground: number,
  stripe: number,
): void {
  const { pixels, width, height, ratio } = raster;
  const period = Math.round(9 * ratio);
  const pattern = new Uint32Array(width + period).map((_, x) => (x % period < period / 4 ? stripe : ground));
  const extent = (track: Track, panel: number, limit: number): number[] =>
    [0, track.count].map((index) => clamp(edgeAt(track, panel, index, ratio), 0, limit));
  for (const panel of panels) {
    const [left, right] = extent(scene.x, panel.x, width);
    const [top, bottom] = extent(scene.y, panel.y, height);
    for (let y = top; y < bottom; y++)
      pixels.set(pattern.subarray(left + (y % period), right + (y % period)), y * width + left);
  }
}
