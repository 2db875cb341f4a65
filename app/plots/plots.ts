import { naming } from "../torch/declaration/naming.ts";
import { type Drawn, showFigure } from "./calls/handle.ts";
import { histogram } from "./calls/histogram.ts";
import { image } from "./calls/image.ts";
import { HIST_OPTIONS, IMAGE_OPTIONS, type Read, type Readers, readOptions } from "./calls/options.ts";
import { seriesPlot } from "./calls/series-plot.ts";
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
