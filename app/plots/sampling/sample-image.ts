import { colourOfPixel, pixelOfColour } from "../../drawing/colour-maps.ts";
import type { ColourScale } from "../../drawing/colour-scale.ts";
import { paintMarks } from "../../drawing/marked-bins.ts";
import { briefText, countText } from "../../text/numbers.ts";
import { type Range, valueAxis } from "../../drawing/value-axis.ts";
import type { Image, Raster } from "../../protocol/figure.ts";
import { type Overview, type Statistics } from "../../protocol/scans.ts";
import { narrow } from "../../protocol/view-geometry.ts";
import { scanOverview, scanStatistics } from "../../torch/inspect-scans.ts";
import { limited, rampOf, rangeOf, scaleFor } from "./shading.ts";

/** An overview holds at most the square of this. */
const MOST_SIDE = 1024;

function nonFiniteNotes(statistics: Statistics, scale?: ColourScale): Raster["notes"] {
  const kinds = [
    [statistics.nanCount, "NaN", NaN],
    [statistics.positiveInfinityCount, "+Inf", Infinity],
    [statistics.negativeInfinityCount, "-Inf", -Infinity],
  ] as const;
  return kinds
    .filter(([count]) => count > 0)
    .map(([count, name, value]) => ({
      text: `${countText(count)} ${name}`,
      colour: scale && colourOfPixel(scale.pixelOf(value)),
    }));
}

/** Red, green, blue and perhaps opacity, each from its own overview. */
function blend(channels: readonly Overview[], range: Range, opaque: number): Uint32Array {
  const axes = [range, range, range, { low: 0, high: opaque }].map((each) => valueAxis(each, "linear"));
  const bytes = new Uint8ClampedArray(channels[0].mean.length * 4).fill(255);
  channels.forEach(({ mean }, channel) => {
    for (let bin = 0; bin < mean.length; bin++)
      bytes[bin * 4 + channel] = 255 * axes[channel].fractionOf(mean[bin]);
  });
  return new Uint32Array(bytes.buffer);
}

/** Colours an image, with at most this many pixels. A pixel of many values shows the one that stands out. */
export async function sampleImage(image: Image, mostWidth: number, mostHeight: number): Promise<Raster> {
  const { view } = image;
  const [rows, columns, channelCount] = view.shape;

  const bin = [
    Math.ceil(rows / Math.min(mostHeight, MOST_SIDE)),
    Math.ceil(columns / Math.min(mostWidth, MOST_SIDE)),
  ];
  const size = { height: Math.ceil(rows / bin[0]), width: Math.ceil(columns / bin[1]) };
  const statistics = await scanStatistics(channelCount === 4 ? narrow(view, 2, 0, 3) : view).result;

  if (channelCount === undefined) {
    const scale = scaleFor(image, statistics);
    const overview = await scanOverview(view, bin).result;
    const pixels = Uint32Array.from(overview.flags, (_, at) => scale.pixelOf(scale.valueOf(overview, at)));
    const { marks } = scale.map;
    paintMarks(overview, marks, pixels);
    const [quiet, bright] = [marks.negativeInfinity, marks.loneNegativeInfinity].map(pixelOfColour);
    const notes = nonFiniteNotes(statistics, scale).flatMap((note) => {
      if (note.colour !== colourOfPixel(quiet) || !pixels.includes(bright)) return note;
      const colour = colourOfPixel(bright);
      return pixels.includes(quiet) ? [note, { text: "lone -Inf", colour }] : { ...note, colour };
    });
    return { ...size, pixels, ramp: rampOf(scale), notes };
  }

  const found = rangeOf(statistics);
  const full = view.dtype.includes("int") ? 255 : 1;
  const fits = found.low >= 0 && found.high <= full;
  const range = limited(image, fits ? { low: 0, high: full } : found);
  const channels = await Promise.all(
    Array.from(
      { length: channelCount },
      (_, channel) => scanOverview(narrow(view, 2, channel, 1), [...bin, 1]).result,
    ),
  );
  const [low, high] = [range.low, range.high].map((end) => briefText(end));
  const notes = [
    ...(fits ? [] : [{ text: `Scaled from ${low} (black) to ${high} (white)` }]),
    ...nonFiniteNotes(statistics),
  ];
  return { ...size, pixels: blend(channels, range, full), notes };
}
