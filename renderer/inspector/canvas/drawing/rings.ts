import { themeValue } from "../../../shell/theme.ts";
import { colourOfPixel } from "../../colours/colour-maps.ts";
import type { Point } from "../geometry/scene.ts";

export interface Ring extends Point {
  readonly pixel: number;
}

/** Rings round lone non-finite pixels. Past `limit` they are common enough to see, and rings would hide the data. */
export function drawRings(
  context: CanvasRenderingContext2D,
  rings: readonly Ring[],
  radius: number,
  limit: number,
): void {
  if (rings.length > limit) return;
  const stroke = ({ x, y }: Point, colour: string, width: number): void => {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
  };
  for (const ring of rings) stroke(ring, themeValue("page"), 4);
  for (const ring of rings) stroke(ring, colourOfPixel(ring.pixel), 2);
}
