// A plot copies its values into native storage that only ever grows (calls/). The engine reads that in pieces and gives
// the window what its pixels can tell apart: four points for each column of a line, or one dot for each small cell
// (sampling/). A PNG is made from the same samples, as SVG through resvg, so it needs no window and the same values
// give the same bytes (png/).
import { naming } from "../torch/declaration/naming.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { describe } from "../torch/tensor.ts";
import { type Drawn, showFigure } from "./calls/handle.ts";
import { histogram } from "./calls/histogram.ts";
import { seriesPlot } from "./calls/layer.ts";
import { HIST_OPTIONS, IMAGE_OPTIONS, type Read, type Readers, readOptions } from "./calls/options.ts";
import { tensorOf } from "./calls/values.ts";
import type {
  HistOptions,
  HistPlot,
  ImageOptions,
  ImagePlot,
  Plot,
  PlotData,
  PlotOptions,
  PlotValues,
  ScatterOptions,
} from "./types.ts";

const CHANNEL_COUNTS = [1, 3, 4];

/** Height by width, and then by channels if there are several. A shape that could be either is taken as HWC. */
function channelsLast(given: PublicTensor): PublicTensor {
  const image = given.ndim === 4 && given.sizes[0] === 1 ? given.select(0, 0) : given;
  if (image.ndim === 2) return image;
  if (image.ndim === 3 && CHANNEL_COUNTS.includes(image.sizes[2])) return image.squeeze(2);
  if (image.ndim === 3 && CHANNEL_COUNTS.includes(image.sizes[0])) return image.permute([1, 2, 0]).squeeze(2);
  throw new RangeError(
    `expected [H, W], or [H, W, C] or [C, H, W] with 1, 3 or 4 channels, but got ${describe(given)}`,
  );
}

function image(data: unknown, options: Read<typeof IMAGE_OPTIONS>): Drawn {
  const given = tensorOf(data, "the image");
  if (given.numel() === 0)
    throw new RangeError(`expected an image with some pixels, but got ${describe(given)}`);
  const pixels = channelsLast(given);

  const copy = pixels.clone();
  return { figure: { kind: "image", ...options, view: copy.cdata }, keep: copy };
}

/** A figure that is made of one argument and options, and can be made again of others. */
function replaceable<All extends Readers>(
  readers: All,
  draw: (data: unknown, options: Read<All>) => Drawn,
  data: unknown,
  given: unknown,
): { update(data: unknown, options?: unknown): void } {
  let options = readOptions(readers, given, {});
  let drawn = draw(data, options);
  const handle = {
    update(next: unknown, changes?: unknown): void {
      naming("update", () => {
        const merged = readOptions(readers, changes, options);
        drawn = draw(next, merged);
        options = merged;
      });
      changed();
    },
  };
  const changed = showFigure(handle, () => drawn);
  return handle;
}

/**
 * Draws lines against 0, 1, 2 and so on: a vector, each column of a matrix, or vectors by name. NaN makes a gap.
 * @example plot({ train: [0.9, 0.5, 0.3], test: [1, 0.7, 0.6] }, { title: "Loss", yscale: "log" })
 */
export function plot(y: PlotData, options?: PlotOptions): Plot;
/**
 * Draws lines against `x`.
 * @example const x = torch.linspace(0, 10, 200); plot(x, { sin: x.sin(), cos: x.cos() })
 */
export function plot(x: PlotValues, y: PlotData, options?: PlotOptions): Plot;
/**
 * Starts an empty plot, which grows as you `push` to it, even while the cell runs.
 * @example const p = plot({ title: "Training" }); for (let step = 1; step <= 100; step++) p.push({ loss: 1 / step });
 */
export function plot(options?: PlotOptions): Plot;
export function plot(...given: unknown[]): Plot {
  return naming("plot", () => seriesPlot("line", given));
}

/**
 * Draws a dot for each row of a matrix of two columns, or of several such matrices by name.
 * @example scatter(torch.randn(500, 2), { c: torch.arange(500).remainder(3) })
 */
export function scatter(points: PlotData, options?: ScatterOptions): Plot<ScatterOptions>;
/**
 * Draws a dot at each x and y.
 * @example scatter(torch.randn(500), torch.randn(500), { xlabel: "predicted", ylabel: "true" })
 */
export function scatter(x: PlotValues, y: PlotData, options?: ScatterOptions): Plot<ScatterOptions>;
/** Starts an empty scatter plot, which grows as you `push` to it. */
export function scatter(options?: PlotOptions): Plot<ScatterOptions>;
export function scatter(...given: unknown[]): Plot<ScatterOptions> {
  return naming("scatter", () => seriesPlot("scatter", given));
}

/**
 * Draws a histogram of all of a tensor's elements, or one for each name or each column of a table.
 * @example hist({ before: torch.randn(1000), after: torch.rand(1000) }, { bins: 40 })
 */
export function hist(values: PlotData, options?: HistOptions): HistPlot {
  return naming("hist", () => replaceable(HIST_OPTIONS, histogram, values, options));
}

/**
 * Shows [H, W] through a colour map, or [H, W, C] or [C, H, W] as RGB or RGBA. Colours go from 0 to 1, or to 255 in
 * an integer type, and are scaled to fit if they go further.
 * @example imshow(torch.rand(28, 28), { cmap: "gray", vmin: 0, vmax: 1 })
 */
export function imshow(pixels: PlotValues, options?: ImageOptions): ImagePlot {
  return naming("imshow", () => replaceable(IMAGE_OPTIONS, image, pixels, options));
}
