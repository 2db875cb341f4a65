import { pixelOfColour } from "../../../../app/drawing/colour-maps.ts";
import { HAS_NEGATIVE_INFINITY } from "../../../../app/protocol/scans.ts";
import { clamp } from "../../../ui/clamp.ts";
import { themeValue } from "../../../ui/theme.ts";
import { READING } from "../camera.ts";
import type { Frame } from "../frame.ts";
import { ADVANCE, FONT_PIXELS, LINE_PIXELS } from "../geometry/layout.ts";
import { panelOf } from "../geometry/scene.ts";
import { colouredOf } from "./colouring.ts";
import { edgeAt } from "./raster.ts";

const SWATCH_PIXELS = 3;
/** How much of the page's colour is laid over a cell, so that its number is easy to read. */
const WASH = 0.72;
/** The zoom from which the wash fades in. */
const WASH_FROM = 0.75;
/** A small matrix, whose cells are at least this tall, keeps its full colours. */
const LARGE_CELL_PIXELS = 44;

function brightness(pixel: number): number {
  return 0.299 * (pixel & 0xff) + 0.587 * ((pixel >> 8) & 0xff) + 0.114 * ((pixel >> 16) & 0xff);
}

/**
 * Draws in device pixels. A cell is made paler so that its number can be read, except for a strip of its true colour.
 * An image's cells, and those of NaN and +Inf, keep their full colour.
 */
export function drawNumbers(context: CanvasRenderingContext2D, frame: Frame): void {
  const { scene, numbers, cellFont, colouring, ratio } = frame;
  if (!cellFont) return;
  const { layout, x, y } = scene;
  const font = cellFont.fontPixels * ratio;
  const hair = Math.max(1, Math.floor(ratio));
  const swatch = Math.round(SWATCH_PIXELS * ratio);
  const inset = Math.round(font * clamp(0.1 * (cellFont.fontPixels - 7), 0.2, 0.5));
  const { channels } = layout;
  const isPlain = colouring.mixChannels !== undefined || layout.fitted.height >= LARGE_CELL_PIXELS;
  const wash = isPlain ? 0 : WASH * clamp((scene.camera.zoom - WASH_FROM) / (READING - WASH_FROM), 0, 1);
  const cells = numbers.map((cell) => {
    const { row, column, layer } = cell.position;
    const panel = panelOf(layout, layer);
    const [left, top] = [edgeAt(x, panel.x, column, ratio), edgeAt(y, panel.y, row, ratio)];
    const width = edgeAt(x, panel.x, column + 1, ratio) - left - hair;
    const height = edgeAt(y, panel.y, row + 1, ratio) - top - hair;
    return {
      cell,
      left,
      top,
      width,
      height,
      isPaled: wash > 0 && (cell.tile.bins.flags[cell.bin] & ~HAS_NEGATIVE_INFINITY) === 0,
    };
  });

  context.fillStyle = themeValue("page");
  for (const { left, top, width, height } of cells) {
    context.fillRect(left + width, top, hair, height);
    context.fillRect(left, top + height, width + hair, hair);
  }
  context.globalAlpha = wash;
  for (const { left, top, width, height, isPaled } of cells)
    if (isPaled) context.fillRect(left + swatch, top, width - swatch, height);
  context.globalAlpha = 1;

  context.font = `${font}px ${themeValue("mono")}`;
  context.textAlign = "left";
  context.textBaseline = "alphabetic";
  const text = themeValue("text");
  const page = brightness(pixelOfColour(themeValue("page")));
  let ink = "";
  for (const { cell, left, top, width, height, isPaled } of cells) {
    let wanted = text;
    if (!isPaled || wash < WASH) {
      const { pixels } = colouredOf(cell.tile.bins, colouring);
      const own = brightness(pixels[cell.bin % pixels.length]);
      wanted = own + (isPaled ? wash * (page - own) : 0) > 105 ? "#000" : "#fff";
    }
    if (wanted !== ink) context.fillStyle = ink = wanted;
    const line = (cell.position.layer % channels) - (channels - 1) / 2;
    const start = left + width - inset - (cell.text.length + cell.blanks) * font * ADVANCE;
    const baseline = top + height / 2 + font * (0.36 + (line * LINE_PIXELS) / FONT_PIXELS);
    context.fillText(cell.text, Math.round(start), Math.round(baseline));
  }
}
