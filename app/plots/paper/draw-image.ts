import { imageSize } from "../../drawing/image-size.ts";
import { numberText, ticksOf } from "../../drawing/ticks.ts";
import { valueAxis } from "../../drawing/value-axis.ts";
import type { Image, Raster } from "../../protocol/figure.ts";
import { sampleImage } from "../sampling/sample-image.ts";
import { bitmap, type Drawing, element, FRAME, heading, label, textWidth } from "./svg.ts";

const MARGIN = 10;
const ROW = 18;
const BAR_WIDTH = 12;
const LEAST_BAR_HEIGHT = 80;

function framed(box: { x: number; y: number; width: number; height: number }): string {
  const { x, y, width, height } = box;
  return element("rect", {
    x: x - 0.5,
    y: y - 0.5,
    width: width + 1,
    height: height + 1,
    stroke: FRAME,
    fill: "none",
  });
}

function colourBar(
  { ramp, range }: Raster,
  x: number,
  y: number,
  height: number,
): { parts: string[]; right: number } {
  if (!ramp) return { parts: [], right: x };
  const axis = valueAxis(range, "linear");
  const ticks = ticksOf(axis, height / 28).map((value) => ({
    text: numberText(value),
    top: y + (1 - axis.fractionOf(value)) * height,
  }));
  const stops = ramp.map((colour, at) =>
    element("stop", { offset: at / (ramp.length - 1), "stop-color": colour.replaceAll(" ", ",") }),
  );
  const box = { x, y, width: BAR_WIDTH, height };
  return {
    parts: [
      element("linearGradient", { id: "ramp", x2: 0, y1: 1, y2: 0 }, ...stops),
      element("rect", { ...box, fill: "url(#ramp)" }),
      framed(box),
      ...ticks.map(({ text, top }) => label(text, x + BAR_WIDTH + 5, top, Infinity)),
    ],
    right: x + BAR_WIDTH + 5 + Math.max(0, ...ticks.map(({ text }) => textWidth(text))),
  };
}

function samplingNotes({ steps = [1, 1] }: Image): Raster["notes"] {
  const parts = ["row", "column"].flatMap((name, axis) =>
    steps[axis] > 1 ? `1 ${name} in ${steps[axis]}` : [],
  );
  return parts.length > 0 ? [{ text: `Shows ${parts.join(", ")}` }] : [];
}

/** `zoom` is how many pixels the picture will have for each of the drawing's. */
export async function drawImage(image: Image, zoom: number): Promise<Drawing> {
  const { width, height } = image.steps
    ? imageSize(image.view.shape, 384, 192)
    : imageSize(image.view.shape, 560, 336);
  const raster = await sampleImage(image, width * zoom, height * zoom);
  const box = { x: MARGIN, y: image.title ? 32 : MARGIN, width, height };
  const barHeight = Math.max(height, raster.ramp ? LEAST_BAR_HEIGHT : 0);
  const bar = colourBar(raster, 2 * MARGIN + width, box.y, barHeight);
  const notes = [...samplingNotes(image), ...raster.notes];
  const top = (row: number): number => box.y + barHeight + 16 + row * ROW;
  const right = Math.max(
    bar.right,
    Math.min(textWidth(image.title ?? "", 13), 560),
    ...notes.map(({ text }) => textWidth(text) + 24),
  );
  return {
    width: right + MARGIN,
    height: box.y + barHeight + notes.length * ROW + MARGIN,
    isPhotograph: !raster.ramp,
    parts: [
      heading(image.title ?? "", (right + MARGIN) / 2, right),
      bitmap(raster.pixels, raster.width, raster.height, box),
      framed(box),
      ...bar.parts,
      ...notes.flatMap(({ text, colour }, row) => [
        colour
          ? element("rect", {
              x: MARGIN,
              y: top(row) - 4,
              width: 8,
              height: 8,
              fill: colour.replaceAll(" ", ","),
            })
          : "",
        label(text, MARGIN + (colour ? 13 : 0), top(row), Infinity),
      ]),
    ],
  };
}
