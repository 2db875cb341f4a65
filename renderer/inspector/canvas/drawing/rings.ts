import { colourOfPixel, pixelOfColour } from "../../../../app/drawing/colour-maps.ts";
import { themeValue } from "../../../ui/theme.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import type { PixelBuffer } from "./raster.ts";

export interface Ring extends Point {
  readonly pixel: number;
}

/** A bin at least this many pixels each way is seen without a ring. */
export const PLAIN_PIXELS = 5;
const HALO_PIXELS = 4;
const DOT_PIXELS = 4;
/** More lone pixels than this, for each ring that is allowed, are a texture that is seen as it is. */
const DOTS_PER_RING = 50;
/** A pixel is a speck if one of its channels differs by this much from the pixels on both sides. */
const SPECK_CONTRAST = 24;

function contrast(a: number, b: number): number {
  const along = (shift: number): number => Math.abs(((a >> shift) & 0xff) - ((b >> shift) & 0xff));
  return Math.max(along(0), along(8), along(16));
}

/** The device pixels under a ring that stand out most from those on both sides of them. */
function specksUnder({ pixels, width, height, ratio }: PixelBuffer, ring: Point, radius: number): Ring[] {
  const [reach, side] = [Math.ceil((radius + HALO_PIXELS) * ratio), Math.ceil(PLAIN_PIXELS * ratio)];
  const [centreX, centreY] = [Math.floor(ring.x * ratio), Math.floor(ring.y * ratio)];
  const page = pixelOfColour(themeValue("page"));
  const pixelAt = (x: number, y: number): number => (x >= 0 && x < width && pixels[y * width + x]) || page;
  const covered = [];
  for (let y = Math.max(0, centreY - reach); y < Math.min(height, centreY + reach); y++) {
    for (let x = Math.max(0, centreX - reach); x < Math.min(width, centreX + reach); x++) {
      const distance = Math.hypot((x + 0.5) / ratio - ring.x, (y + 0.5) / ratio - ring.y);
      if (Math.abs(distance - radius) > HALO_PIXELS / 2 + 1) continue;
      const pixel = pixelAt(x, y);
      const across = Math.min(contrast(pixel, pixelAt(x - side, y)), contrast(pixel, pixelAt(x + side, y)));
      const down = Math.min(contrast(pixel, pixelAt(x, y - side)), contrast(pixel, pixelAt(x, y + side)));
      covered.push({ x, y, pixel, strength: Math.max(across, down) });
    }
  }
  return covered
    .filter(({ strength }) => strength >= SPECK_CONTRAST)
    .sort((a, b) => b.strength - a.strength)
    .slice(0, covered.length / 16);
}

/**
 * Rings round lone non-finite pixels of a raster, in CSS pixels. A spike that a ring crosses shows through it. A kind
 * with more than `most` gets dots, since its rings would hide the data.
 */
export function drawRings(
  context: CanvasRenderingContext2D,
  raster: PixelBuffer,
  lone: readonly Ring[],
  radius: number,
  most: number,
): void {
  const kinds = [...Map.groupBy(lone, ({ pixel }) => pixel).values()];
  const rings = kinds.filter(({ length }) => length <= most).flat();
  const dots = kinds.filter(({ length }) => length > most && length <= most * DOTS_PER_RING).flat();
  for (const { x, y, pixel } of dots) {
    context.fillStyle = colourOfPixel(pixel);
    context.fillRect(Math.round(x - DOT_PIXELS / 2), Math.round(y - DOT_PIXELS / 2), DOT_PIXELS, DOT_PIXELS);
  }
  const stroke = ({ x, y }: Point, colour: string, width: number): void => {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
  };
  for (const ring of rings) stroke(ring, themeValue("page"), HALO_PIXELS);
  for (const ring of rings) stroke(ring, colourOfPixel(ring.pixel), HALO_PIXELS / 2);
  const dot = 1 / raster.ratio;
  for (const { x, y, pixel } of rings.flatMap((ring) => specksUnder(raster, ring, radius))) {
    context.fillStyle = colourOfPixel(pixel);
    context.fillRect(x * dot, y * dot, dot, dot);
  }
}
