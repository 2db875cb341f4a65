import type { ColourScale } from "../../../../app/drawing/colour-scale.ts";
import type { Overview } from "../../../../app/protocol/scans.ts";
import { fittedCell, LINE_PIXELS } from "../../canvas/geometry/layout.ts";
import type { CanvasStyle } from "../../canvas/style.ts";

/** The side of a square of the chessboard behind a transparent image. */
const CHECKER_PIXELS = 8;

function mixChannels(bins: Overview, scale: ColourScale, pixels: Uint32Array): void {
  const [channels, , columns] = bins.shape;
  const plane = pixels.length;
  const level = (channel: number, pixel: number): number =>
    255 * scale.fractionOf(bins.mean[(channel % channels) * plane + pixel]);
  for (let pixel = 0; pixel < plane; pixel++) {
    const opacity = channels === 4 ? level(3, pixel) / 255 : 1;
    const square =
      Math.floor(pixel / columns / CHECKER_PIXELS) + Math.floor((pixel % columns) / CHECKER_PIXELS);
    const behind = (1 - opacity) * (square % 2 ? 150 : 190) + 0.5;
    pixels[pixel] =
      0xff000000 |
      ((level(2, pixel) * opacity + behind) << 16) |
      ((level(1, pixel) * opacity + behind) << 8) |
      (level(0, pixel) * opacity + behind);
  }
}

export const IMAGE_STYLE: CanvasStyle = {
  // At zoom 1 cells are square, and hold a line of text for each channel.
  fit: (size, viewport, { width }, _pixel, aspect) => {
    const side = Math.max(width, size.layer * LINE_PIXELS + 8);
    const reading = { width: side, height: side };
    return { across: 1, fitted: fittedCell(size, viewport, aspect, reading), reading };
  },
  mixChannels,
};
