// What users give to plots and get back. All of it is kept in every later release.
import type { NAMED_MAPS } from "../drawing/named-maps.ts";
import type { Tensor } from "../torch/tensor.ts";

/** A number, or a tensor with one element. */
export type PlotNumber = number | bigint | boolean | Tensor;

/** A tensor of any real type, a typed array, or an array of numbers, of tensors or of such arrays. */
export type PlotValues = Tensor | ArrayBufferView | readonly (PlotNumber | PlotValues)[];

/** A vector, a matrix with a series in each column, or vectors by name: `{ train, test }`. */
export type PlotData = PlotValues | { readonly [label: string]: PlotValues };

/** One value, a value for each series, or values by name: `{ loss }`. */
export type PlotPoint =
  PlotNumber | readonly PlotNumber[] | { readonly [label: string]: PlotNumber | undefined };

export interface PlotOptions {
  readonly title?: string;
  readonly xlabel?: string;
  readonly ylabel?: string;
  /** "log" leaves out what is at or below zero, and counts it. */
  readonly xscale?: "linear" | "log";
  /** "log" leaves out what is at or below zero, and counts it. */
  readonly yscale?: "linear" | "log";
  /** `[low, high]`. An end that is null follows the values. */
  readonly xlim?: readonly (PlotNumber | null)[];
  /** `[low, high]`. An end that is null follows the values. */
  readonly ylim?: readonly (PlotNumber | null)[];
  /** The names in the legend, one for each series. */
  readonly labels?: readonly string[];
  /** A CSS colour such as "red" or "#3f8fe4", or one for each series. */
  readonly color?: string | readonly string[];
}

export interface ShadingOptions {
  /** The colour map, which is "viridis" by default. "_r" reverses it. */
  readonly cmap?: `${keyof typeof NAMED_MAPS}${"" | "_r"}`;
  /** The value at the low end of the colours. */
  readonly vmin?: PlotNumber;
  /** The value at the high end of the colours. */
  readonly vmax?: PlotNumber;
}

export interface ScatterOptions extends PlotOptions, ShadingOptions {
  /** A value for each point. Whole numbers are classes in the legend, and any others go through the colour map. */
  readonly c?: PlotValues;
}

export interface HistOptions extends PlotOptions {
  /** How many bins there are. By default it follows the number of values, and small whole numbers have one each. */
  readonly bins?: number;
  /** `[low, high]`, outside which values are not counted. */
  readonly range?: readonly (PlotNumber | null)[];
  /** Makes each histogram's area 1. */
  readonly density?: boolean;
}

export interface ImageOptions extends ShadingOptions {
  readonly title?: string;
}

/** Lines or dots on show. */
export interface Plot<Options = PlotOptions> {
  /**
   * Adds a point to each series that is given a value, one further along x than the last. A new name starts a new
   * series. It is cheap enough to call at every step of a loop.
   * @example const p = plot(); for (let step = 0; step < 100; step++) p.push({ loss: 1 / (step + 1) });
   */
  push(y: PlotPoint): void;
  /** Adds a point at `x` to each series that is given a value. */
  push(x: PlotNumber, y: PlotPoint): void;
  /** Shows other values in the same place. Options that are not given stay as they were. */
  update(y: PlotData, options?: Options): void;
  update(x: PlotValues, y: PlotData, options?: Options): void;
  /**
   * Draws lines on the same axes, and gives a handle to those lines alone.
   * @example scatter([0, 1, 2], [0.1, 0.9, 2.2]).plot([0, 2], [0, 2], { color: "red" })
   */
  plot(y: PlotData, options?: PlotOptions): Plot;
  plot(x: PlotValues, y: PlotData, options?: PlotOptions): Plot;
  plot(options?: PlotOptions): Plot;
  /** Draws dots on the same axes, and gives a handle to those dots alone. */
  scatter(points: PlotData, options?: ScatterOptions): Plot<ScatterOptions>;
  scatter(x: PlotValues, y: PlotData, options?: ScatterOptions): Plot<ScatterOptions>;
  scatter(options?: PlotOptions): Plot<ScatterOptions>;
}

/** A histogram on show. */
export interface HistPlot {
  /** Shows other values in the same place. Options that are not given stay as they were. */
  update(values: PlotData, options?: HistOptions): void;
}

/** An image on show. */
export interface ImagePlot {
  /** Shows another image in the same place. Options that are not given stay as they were. */
  update(image: PlotValues, options?: ImageOptions): void;
}
