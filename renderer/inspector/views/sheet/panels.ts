// How a sheet's panels are sized and spaced.
import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Size } from "../../../ui/use-inner-size.ts";
import { MAX_ASPECT } from "../../canvas/geometry/layout.ts";
import type { Fit } from "../../canvas/style.ts";

export const LABEL_PIXELS = 14;

/** A sheet scrolls rather than have smaller panels. */
const MIN_PANEL_PIXELS = 4;

/** The gaps to the left of a sheet's panel and above it. The one above holds a label once panels are wide enough. */
export function gapsFor({ width, height }: Size, pixel: number): Size {
  const gap = clamp(Math.max(width, height) / 9, pixel, 10);
  return { width: gap, height: Math.max(gap, clamp((width - 14) * 2, 0, LABEL_PIXELS + gap / 2)) };
}

/** The largest panels that all fit. */
export function fitSheet(size: Position, viewport: Size, reading: Size, pixel: number): Fit {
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
    reading,
  };
}
