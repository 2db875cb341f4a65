import { pixelOfColour } from "../../../../app/drawing/colour-maps.ts";
import { themeValue } from "../../../ui/theme.ts";
import type { Frame } from "../frame.ts";
import { centreOf } from "../geometry/moves.ts";
import { visiblePanels } from "../geometry/scene.ts";
import { colouredOf } from "./colouring.ts";
import { drawHeaders } from "./draw-headers.ts";
import { drawNumbers } from "./draw-numbers.ts";
import { paintTile, paintUnread, type PixelBuffer } from "./raster.ts";
import { drawRings, PLAIN_PIXELS, type Ring } from "./rings.ts";

const MAX_RINGS = 40;
const RING_RADIUS = 7;

function ringsIn({ scene, cover, colouring, cellFont }: Frame): Ring[] {
  return [...cover.placeholders, ...cover.tiles].flatMap(({ first, size, bin, bins }) => {
    if (cellFont || Math.min(bin.row * scene.y.cell, bin.column * scene.x.cell) >= PLAIN_PIXELS) return [];
    const { pixels, lone } = colouredOf(bins, colouring);
    const [, rows, columns] = bins.shape;
    const middle = (axis: "row" | "column", index: number): number =>
      first[axis] + (index * bin[axis] + Math.min((index + 1) * bin[axis], size[axis]) - 1) / 2;
    return lone.flatMap((index) => {
      const line = Math.floor(index / columns);
      const { x, y } = centreOf(scene, {
        layer: first.layer + Math.floor(line / rows),
        row: middle("row", line % rows),
        column: middle("column", index % columns),
      });
      return x >= 0 && y >= 0 && x <= scene.x.viewport && y <= scene.y.viewport
        ? { x, y, pixel: pixels[index] }
        : [];
    });
  });
}

function paintCells(
  { scene, cover, colouring, ratio }: Frame,
  { data, width, height }: ImageData,
): PixelBuffer {
  const [page, ground, stripe] = ["page", "code", "line"].map((name) => pixelOfColour(themeValue(name)));
  const raster = { pixels: new Uint32Array(data.buffer).fill(page), width, height, ratio };
  const panels = visiblePanels(scene);
  if (!cover.isComplete) paintUnread(raster, scene, panels, ground, stripe);
  for (const tile of [...cover.placeholders, ...cover.tiles])
    paintTile(raster, scene, panels, tile, colouredOf(tile.bins, colouring).pixels);
  return raster;
}

/** Draws frames on a canvas, one device pixel to one of its own. */
export class Painter {
  readonly #context: CanvasRenderingContext2D;
  #image = new ImageData(1, 1);

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext("2d", { alpha: false })!;
  }

  draw(frame: Frame): void {
    const context = this.#context;
    const { scene, size, origin, ratio } = frame;
    const { canvas } = context;
    const [width, height] = [size.width, size.height].map((length) => Math.floor(length * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // Not 100%, which could scale it by a fraction of a pixel.
    Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    const [left, top] = [origin.x, origin.y].map((length) => Math.round(length * ratio));
    // One extra pixel, since a short last bin is widened to a whole one.
    const image = this.#imageOf(
      Math.ceil(scene.x.viewport * ratio) + 1,
      Math.ceil(scene.y.viewport * ratio) + 1,
    );
    const raster = paintCells(frame, image);

    context.reset();
    context.fillStyle = themeValue("page");
    context.fillRect(0, 0, width, height);
    context.putImageData(image, left, top);
    context.translate(left, top);
    context.save();
    context.rect(0, 0, image.width, image.height);
    context.clip();
    drawNumbers(context, frame);
    context.restore();
    context.scale(ratio, ratio);
    drawHeaders(context, frame);
    const radius = Math.max(RING_RADIUS, Math.min(scene.x.cell, scene.y.cell));
    drawRings(context, raster, ringsIn(frame), radius, MAX_RINGS);
  }

  #imageOf(width: number, height: number): ImageData {
    if (this.#image.width !== width || this.#image.height !== height)
      this.#image = new ImageData(width, height);
    return this.#image;
  }
}
