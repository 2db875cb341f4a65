// The shapes of a series, for a canvas and for SVG alike.
import { schemeObservable10 } from "d3-scale-chromatic";
import type { Chart, Points } from "../protocol/figure.ts";
import { colourOfPixel, pixelOfColour } from "./colour-maps.ts";
import { type Area, leftOf, topOf } from "./ruler.ts";

export const SERIES_COLOUR_COUNT = schemeObservable10.length;

export function seriesColour(index: number): string {
  const place = index % SERIES_COLOUR_COUNT;
  // The scheme's own blue is dim on a dark page.
  return place === 0 ? "#3f8fe4" : schemeObservable10[place];
}

export function colourOf({ series }: Chart, index: number): string {
  return series.at(index)?.colour ?? seriesColour(index);
}

/** The colour of one of a series' dots. */
export function dotColour({ shades }: Points, at: number, colour: string): string {
  return shades ? colourOfPixel(shades.pixels[at]).replaceAll(" ", ",") : colour;
}

export interface Pen {
  moveTo(left: number, top: number): void;
  lineTo(left: number, top: number): void;
}

/** More dots than this are set as pixels, which is many times faster than drawing each. */
const MOST_ROUND_DOTS = 2000;

export function isCloud({ counts }: Points): boolean {
  return counts !== undefined && counts.length > MOST_ROUND_DOTS;
}

export function traceLine({ x, y }: Points, area: Area, pen: Pen): void {
  for (let at = 0; at < y.length; at++) {
    if (Number.isNaN(y[at])) continue;
    const [left, top] = [leftOf(area, x[at]), topOf(area, y[at])];
    if (at === 0 || Number.isNaN(y[at - 1])) pen.moveTo(left, top);
    else pen.lineTo(left, top);
  }
}

export function traceBars({ x, y }: Points, area: Area, pen: Pen): void {
  let top = topOf(area, 0);
  pen.moveTo(leftOf(area, x[0]), top);
  for (let edge = 0; edge < x.length; edge++) {
    const left = leftOf(area, x[edge]);
    pen.lineTo(left, top);
    pen.lineTo(left, (top = topOf(area, y[edge])));
  }
}

/** The centres of a scatter's dots, or of the points of a line that have a gap on either side. */
export function dotsOf({ x, y, counts }: Points, area: Area): [left: number, top: number][] {
  const isGap = (at: number): boolean => Number.isNaN(y[at] ?? NaN);
  const dots: [number, number][] = [];
  for (let at = 0; at < y.length; at++) {
    if (counts || (!isGap(at) && isGap(at - 1) && isGap(at + 1)))
      dots.push([leftOf(area, x[at]), topOf(area, y[at])]);
  }
  return dots;
}

export function dotRadius(kind: Chart["kind"], count: number): number {
  return kind === "scatter" && count <= 300 ? 3 : 2;
}

/** How opaque a pixel with one point is, out of 255: enough that an outlier is seen. */
const LEAST_OPACITY = 140;

/** Sets a small square for each point, the more opaque the more it stands for. The area's sides are whole. */
export function paintCloud(
  { x, y, counts, shades }: Points,
  area: Area,
  colour: string,
  pixels: Uint32Array,
): void {
  const { width, height } = area;
  const tint = pixelOfColour(colour) & 0xffffff;
  const gain = (255 - LEAST_OPACITY) / Math.log(counts!.reduce((a, b) => Math.max(a, b), 2));
  for (let at = 0; at < x.length; at++) {
    const left = Math.round(leftOf(area, x[at]));
    const top = Math.round(topOf(area, y[at]));
    // A shade is read against the colour bar, so the page must not show through it.
    const pixel = shades?.pixels[at] ?? (((LEAST_OPACITY + gain * Math.log(counts![at])) << 24) | tint) >>> 0;
    // Points that stand for others may lie four pixels apart, and must leave no holes.
    const reach = counts![at] > 1 ? 2 : 1;
    for (let row = Math.max(top - reach, 0); row <= Math.min(top + 1, height - 1); row++) {
      for (let column = Math.max(left - reach, 0); column <= Math.min(left + 1, width - 1); column++) {
        if (shades || pixels[row * width + column] < pixel) pixels[row * width + column] = pixel;
      }
    }
  }
}
