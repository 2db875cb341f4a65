import { imageSize } from "../../drawing/image-size.ts";
import { imageTicks, LEAST_RAMP_HEIGHT } from "../../drawing/side-ticks.ts";
import type { Image, Raster } from "../../protocol/figure.ts";
import { sampleImage } from "../sampling/sample-image.ts";
import { colourBar, bitmap, type Drawing, element, framed, heading, label, textWidth } from "./svg.ts";

const MARGIN = 10;
const ROW = 18;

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
  // A thumbnail's rows and columns are not those of its tensor.
  const ticks = image.steps ? { rows: [], columns: [] } : imageTicks(image.view.shape, { width, height });
  const left = MARGIN + Math.max(0, ...ticks.rows.map(({ text }) => textWidth(text) + 5));
  const box = { x: left, y: image.title ? 32 : MARGIN, width, height };
  const barHeight = Math.max(height, raster.ramp ? LEAST_RAMP_HEIGHT : 0);
  const bar = colourBar(raster.ramp, left + width + MARGIN, box.y, barHeight);
  const notes = [...samplingNotes(image), ...raster.notes];
  const bottom = box.y + Math.max(barHeight, height + (ticks.columns.length > 0 ? ROW : 0));
  const top = (row: number): number => bottom + 16 + row * ROW;
  const right = Math.max(
    bar.right,
    Math.min(textWidth(image.title ?? "", 13), 560),
    ...notes.map(({ text }) => textWidth(text) + 24),
  );
  return {
    width: right + MARGIN,
    height: bottom + notes.length * ROW + MARGIN,
    isPhotograph: !raster.ramp,
    parts: [
      heading(image.title ?? "", (right + MARGIN) / 2, right),
      bitmap(raster.pixels, raster.width, raster.height, box),
      framed(box),
      ...ticks.rows.map(({ text, fraction }) =>
        label(text, left - 5, box.y + fraction * height, Infinity, { "text-anchor": "end" }),
      ),
      ...ticks.columns.map(({ text, fraction }) =>
        label(text, left + fraction * width, box.y + height + 11, Infinity, { "text-anchor": "middle" }),
      ),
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
