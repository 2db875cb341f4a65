// What a plot is: views of values that no longer change, and how to draw them.
import type { Range } from "../drawing/value-axis.ts";
import type { ViewMetadata } from "./view.ts";

export const MAX_SERIES = 100;
/** In one chart or image, since each keeps a copy of its values. */
export const MAX_PLOTTED_VALUES = 2 ** 28;
export const MAX_BINS = 10_000;
export const MAX_LABEL_LENGTH = 200;
/** The longest side of the area that is sampled, in pixels. */
export const MAX_SIDE = 4096;

export const SCALES = ["linear", "log"] as const;
export type Scale = (typeof SCALES)[number];

/** An end that is null follows the values. */
export type Limits = readonly [low: number | null, high: number | null];

export interface Series {
  /** Empty for one that has no name. */
  readonly label: string;
  /** Vectors of one length, and never of 64-bit integers. Without `x`, it counts from zero. */
  readonly x?: ViewMetadata;
  /** A histogram has its edges in `x`, so this ends in a zero. */
  readonly y: ViewMetadata;
  readonly isHidden?: boolean;
  /** Set where it is not the chart's own, as for a line over dots. */
  readonly kind?: "line" | "scatter";
  /** "#rrggbb". Without it, a series has the colour of its place. */
  readonly colour?: string;
  /** For dots that each have a colour of their own: a value for each. Only one series of a chart has it. */
  readonly shades?: Shading & { readonly view: ViewMetadata };
}

/** How values become colours. */
export interface Shading {
  /** A key of `NAMED_MAPS`, which "_r" may follow. "auto" diverges when the values have both signs. */
  readonly cmap?: string;
  readonly vmin?: number;
  readonly vmax?: number;
}

/** What a colour bar shows. */
export interface Ramp {
  /** Evenly spaced from the low end of the range to the high end. */
  readonly colours: readonly string[];
  readonly range: Range;
}

/** The values that have no place on the axes. */
export interface Skipped {
  readonly nan: number;
  readonly infinite: number;
  readonly nonPositive: number;
}

export interface Chart {
  readonly kind: "line" | "scatter" | "hist";
  readonly series: readonly Series[];
  readonly title?: string;
  readonly xlabel?: string;
  readonly ylabel?: string;
  readonly xscale?: Scale;
  readonly yscale?: Scale;
  readonly xlim?: Limits;
  readonly ylim?: Limits;
  /** What a histogram left out when it counted. */
  readonly skipped?: Skipped;
}

export interface Image extends Shading {
  readonly kind: "image";
  /** Height by width, or that by 3 or 4 channels. */
  readonly view: ViewMetadata;
  readonly title?: string;
  /** Set for the picture of a tensor result: how many rows and columns of it each element stands for. */
  readonly steps?: readonly [number, number];
}

export type Figure = Chart | Image;

/** Some of a series' own points, in its order. In a line, a `y` of NaN is a gap. */
export interface Points {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Set when they are not to be joined: how many points of the same pixel each stands for. */
  readonly counts?: Float64Array;
  /** Set for dots with shades: the value of each, and its colour as a pixel. */
  readonly shades?: { readonly values: Float64Array; readonly pixels: Uint32Array };
}

/** What a screen needs of a chart. */
export interface Sample {
  readonly x: Range;
  readonly y: Range;
  readonly series: readonly Points[];
  /** Where points were skipped: one x for each column of pixels that has any. */
  readonly gaps: readonly number[];
  /** Of the points within the range of x. */
  readonly skipped: Skipped;
  /** Set while dots with shades are on show. */
  readonly ramp?: Ramp;
}

/** What a screen needs of an image. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint32Array;
  /** Set for one channel. */
  readonly ramp?: Ramp;
  /** What the picture does not show of itself. A colour goes with a value that has one of its own. */
  readonly notes: readonly { readonly text: string; readonly colour?: string }[];
}
