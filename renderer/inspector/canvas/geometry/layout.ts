// How large cells are at each zoom, and how a sheet's panels are arranged.
import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Size } from "../../../ui/use-inner-size.ts";
import type { Mode } from "../../inspection.ts";
import { CLOSEST } from "../camera.ts";

export const FONT_PIXELS = 12;
/** The width of a character of the code font, for each pixel of its size. */
export const ADVANCE = 0.6;
export const CELL_PADDING = 16;
export const LINE_PIXELS = 15;
export const LABEL_PIXELS = 14;
const ROW_PIXELS = 22;
/** Zooming in, cells stay square up to this size, and then widen to make room for numbers. */
const SQUARE_PIXELS = 8;
/** The most that the few rows of a long strip are stretched to. */
const STRETCHED_ROW_PIXELS = 40;
/** A plane that is longer than this for its width is not drawn with square cells. */
const MAX_ASPECT = 4;
/** A sheet scrolls rather than have smaller panels. */
const MIN_PANEL_PIXELS = 4;

export interface Layout {
  readonly mode: Mode;
  readonly size: Position;
  readonly viewport: Size;
  readonly across: number;
  readonly down: number;
  /** A cell when the whole is in view, and at zoom 1. */
  readonly fitted: Size;
  readonly reading: Size;
  /** The zoom below which nothing gets smaller. */
  readonly minZoom: number;
  /** The least length that covers a whole pixel, both of the device and of CSS. No bin or gap is shorter. */
  readonly pixel: number;
}

/** The gaps to the left of a sheet's panel and above it. The one above holds a label once there is room for one. */
export function gapsFor({ width, height }: Size, pixel: number): Size {
  const gap = clamp(Math.max(width, height) / 9, pixel, 10);
  return { width: gap, height: Math.max(gap, clamp((width - 14) * 2, 0, LABEL_PIXELS + gap / 2)) };
}

function fitPlane({ row, column }: Position, viewport: Size, reading: Size, isImage: boolean): Size {
  const width = Math.min(viewport.width / column, reading.width);
  const height = viewport.height / row;
  if (!isImage && Math.max(row / column, column / row) > MAX_ASPECT)
    return { width, height: Math.min(height, STRETCHED_ROW_PIXELS) };
  const side = Math.min(width, height);
  return { width: side, height: side };
}

/** The largest panels that all fit. */
function fitSheet(
  size: Position,
  viewport: Size,
  reading: Size,
  pixel: number,
): { across: number; fitted: Size } {
  const aspect = clamp(size.column / size.row, 1 / MAX_ASPECT, MAX_ASPECT);
  const panelOf = (side: number): Size => ({
    width: Math.min(side * Math.sqrt(aspect), size.column * reading.width),
    height: Math.min(side / Math.sqrt(aspect), size.row * reading.width),
  });
  const capacity = (side: number): [across: number, down: number] => {
    const panel = panelOf(side);
    const gaps = gapsFor(panel, pixel);
    return [
      Math.floor(viewport.width / (panel.width + gaps.width)),
      Math.floor(viewport.height / (panel.height + gaps.height)),
    ];
  };
  let [side, tooLarge] = [MIN_PANEL_PIXELS, Math.max(viewport.width, viewport.height)];
  while (tooLarge - side > 0.01) {
    const middle = (side + tooLarge) / 2;
    const [across, down] = capacity(middle);
    if (across * down >= size.layer) side = middle;
    else tooLarge = middle;
  }
  const { width, height } = panelOf(side);
  const down = Math.ceil(size.layer / Math.max(1, capacity(side)[0]));
  return {
    across: Math.ceil(size.layer / down),
    fitted: { width: width / size.column, height: height / size.row },
  };
}

/** Between square cells and reading, width grows as this power of height. */
function wideningOf(reading: Size): number {
  return Math.log(reading.width / SQUARE_PIXELS) / Math.log(reading.height / SQUARE_PIXELS);
}

export function layOut(
  mode: Mode,
  size: Position,
  viewport: Size,
  characters: number,
  pixelRatio: number,
): Layout {
  const pixel = Math.max(1, 1 / pixelRatio);
  const width = Math.ceil(characters * FONT_PIXELS * ADVANCE) + CELL_PADDING;
  const side = Math.max(width, size.layer * LINE_PIXELS + 8);
  const reading = mode === "image" ? { width: side, height: side } : { width, height: ROW_PIXELS };
  const { across, fitted } =
    mode === "sheet"
      ? fitSheet(size, viewport, reading, pixel)
      : { across: 1, fitted: fitPlane(size, viewport, reading, mode === "image") };
  const heightAtFittedWidth =
    fitted.width <= SQUARE_PIXELS
      ? fitted.width
      : SQUARE_PIXELS * (fitted.width / SQUARE_PIXELS) ** (1 / wideningOf(reading));
  const minZoom = Math.min(fitted.height, heightAtFittedWidth, reading.height) / reading.height;
  const down = mode === "sheet" ? Math.ceil(size.layer / across) : 1;
  return { mode, size, viewport, across, down, fitted, reading, minZoom, pixel };
}

export function zoomWithin({ minZoom }: Layout, zoom: number): number {
  return clamp(zoom, minZoom, CLOSEST);
}

/** A direction that already fits gets no smaller, so a long strip stays a strip and not a hair. */
export function cellAt({ mode, fitted, reading }: Layout, zoom: number): Size {
  let height = reading.height * zoom;
  let width = height;
  if (zoom >= 1) {
    width = reading.width * zoom;
    if (mode !== "image") height = reading.height * zoom ** 0.25;
  } else if (height > SQUARE_PIXELS) width = SQUARE_PIXELS * (height / SQUARE_PIXELS) ** wideningOf(reading);
  return { width: Math.max(width, fitted.width), height: Math.max(height, fitted.height) };
}
