import type { Overview } from "../../../../app/protocol/scans.ts";
import type { Size } from "../../../ui/use-inner-size.ts";
import type { Layout } from "../geometry/layout.ts";
import { panelOf } from "../geometry/scene.ts";
import type { Interval } from "../geometry/track.ts";
import { BinMerger } from "../tiles/bins.ts";
import type { Tile } from "../tiles/tile.ts";
import { colouredOf, type Colouring } from "./colouring.ts";
import { drawRings } from "./rings.ts";

const MAX_RINGS = 8;

/** Reduces the slice's bins to one for each pixel of the minimap. Every bin reaches a pixel, so no spike is lost. */
export function shrink({ size, bin, bins }: Tile, layout: Layout, { width, height }: Size): Overview {
  const [layers, rows, columns] = bins.shape;
  const merger = new BinMerger([layout.channels, height, width]);
  const pixelsOf = (from: number, to: number, length: number): Interval => {
    const first = Math.min(Math.floor(from * length), length - 1);
    return [first, Math.max(first + 1, Math.min(Math.floor(to * length), length))];
  };
  for (let layer = 0; layer < layers; layer++) {
    const start = panelOf(layout, layer * bin.layer);
    const last = panelOf(layout, Math.min((layer + 1) * bin.layer, size.layer) - 1);
    const [firstAcross, lastAcross] = start.y === last.y ? [start.x, last.x] : [0, layout.across - 1];
    const runs = (
      count: number,
      share: number,
      first: number,
      final: number,
      panels: number,
      length: number,
    ): Interval[] =>
      Array.from({ length: count }, (_, index) =>
        pixelsOf(
          (first + index * share) / panels,
          (final + Math.min(1, (index + 1) * share)) / panels,
          length,
        ),
      );
    const xs = runs(columns, bin.column / size.column, firstAcross, lastAcross, layout.across, width);
    const ys = runs(rows, bin.row / size.row, start.y, last.y, layout.down, height);
    const plane = (layer % layout.channels) * height;
    for (let row = 0; row < rows; row++)
      for (let column = 0, source = (layer * rows + row) * columns; column < columns; column++, source++)
        for (let y = ys[row][0]; y < ys[row][1]; y++)
          for (let x = xs[column][0]; x < xs[column][1]; x++)
            merger.add((plane + y) * width + x, bins, source);
  }
  return merger.merged;
}

/** Fills the canvas, which stays clear where there is no panel or nothing has been read. */
export function drawMinimap(
  context: CanvasRenderingContext2D,
  whole: Tile,
  layout: Layout,
  colouring: Colouring,
): void {
  const { width, height } = context.canvas;
  const bins = shrink(whole, layout, { width, height });
  const { pixels, lone } = colouredOf(bins, colouring);
  const shown = pixels.map((pixel, index) =>
    bins.flags[index] || !Number.isNaN(bins.min[index]) ? pixel : 0,
  );
  context.putImageData(new ImageData(new Uint8ClampedArray(shown.buffer), width, height), 0, 0);
  const rings = lone.map((index) => ({
    x: ((index % width) + 0.5) / devicePixelRatio,
    y: (Math.floor(index / width) + 0.5) / devicePixelRatio,
    pixel: pixels[index],
  }));
  const raster = { pixels: shown, width, height, ratio: devicePixelRatio };
  drawRings(context, raster, rings, 4.5, MAX_RINGS);
}
