// How large cells are at each zoom.
import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Size } from "../../../ui/use-inner-size.ts";
import { CLOSEST } from "../camera.ts";
import type { Aspect, CanvasStyle, Fit } from "../style.ts";

export const FONT_PIXELS = 12;
/** The width of a character of the code font, for each pixel of its size. */
export const ADVANCE = 0.6;
export const CELL_PADDING = 16;
export const LINE_PIXELS = 15;
const ROW_PIXELS = 22;
/** Zooming in, cells stay square up to this size, and then widen to hold numbers. */
const SQUARE_PIXELS = 8;
/** A plane that is longer than this for its width is a strip, which opens stretched. */
export const MAX_ASPECT = 4;
const THINNEST_PIXELS = 2;

export interface Layout extends Fit {
  readonly style: CanvasStyle;
  readonly size: Position;
  readonly viewport: Size;
  readonly aspect: Aspect;
  /** How many layers share a panel. */
  readonly channels: number;
  /** How many rows of panels there are. */
  readonly down: number;
  /** The zoom below which nothing gets smaller. */
  readonly minZoom: number;
  /** The least length that covers a whole pixel, both of the device and of CSS. No bin or gap is shorter. */
  readonly pixel: number;
}

/** Between square cells and reading, width grows as this power of height. */
function wideningOf(reading: Size): number {
  return Math.log(reading.width / SQUARE_PIXELS) / Math.log(reading.height / SQUARE_PIXELS);
}

export function layOut(
  style: CanvasStyle,
  size: Position,
  viewport: Size,
  characters: number,
  pixelRatio: number,
  aspect: Aspect,
): Layout {
  const pixel = Math.max(1, 1 / pixelRatio);
  const width = Math.ceil(characters * FONT_PIXELS * ADVANCE) + CELL_PADDING;
  const { across, fitted, reading } = style.fit(size, viewport, { width, height: ROW_PIXELS }, pixel, aspect);
  const heightAtFittedWidth =
    fitted.width <= SQUARE_PIXELS
      ? fitted.width
      : SQUARE_PIXELS * (fitted.width / SQUARE_PIXELS) ** (1 / wideningOf(reading));
  const minZoom = Math.min(fitted.height, heightAtFittedWidth, reading.height) / reading.height;
  const channels = style.mixChannels ? size.layer : 1;
  const down = Math.ceil(size.layer / channels / across);
  return { style, channels, size, viewport, across, down, fitted, reading, minZoom, pixel, aspect };
}

/** The largest cell with which a plane fits, up to `largest`. A plane stays a few pixels thick, whatever its aspect. */
export function fittedCell({ row, column }: Position, room: Size, aspect: Aspect, largest: Size): Size {
  const width = Math.min(room.width / column, largest.width);
  const height = Math.min(room.height / row, largest.height);
  if (aspect === "stretched") return { width, height };
  return {
    width: Math.min(width, Math.max(height * aspect, THINNEST_PIXELS / column)),
    height: Math.min(height, Math.max(width / aspect, THINNEST_PIXELS / row)),
  };
}

export function zoomWithin({ minZoom }: Layout, zoom: number): number {
  return clamp(zoom, minZoom, CLOSEST);
}

/** A direction that already fits gets no smaller, so that a long, thin tensor stays wide enough to see. */
export function cellAt({ fitted, reading, aspect }: Layout, zoom: number): Size {
  let height = reading.height * zoom;
  let width = height;
  if (zoom >= 1) {
    width = reading.width * zoom;
    // Further in, cells widen for more digits. Only square ones grow as fast in height.
    if (reading.width !== reading.height) height = reading.height * zoom ** 0.25;
  } else if (height > SQUARE_PIXELS) width = SQUARE_PIXELS * (height / SQUARE_PIXELS) ** wideningOf(reading);
  if (aspect !== "stretched") {
    // The longer side keeps its proportion until it has the room for a number.
    const shorter = reading.height * zoom;
    const ratio = clamp(fitted.width / fitted.height, Math.min(aspect, 1), Math.max(aspect, 1));
    width = Math.max(width, Math.min(shorter * ratio, reading.width));
    height = Math.max(height, Math.min(shorter / ratio, reading.height));
  }
  return { width: Math.max(width, fitted.width), height: Math.max(height, fitted.height) };
}
