import type { Chart, Series } from "../../protocol/figure.ts";
import { naming } from "../../torch/declaration/naming.ts";
import { isPlainObject } from "../../torch/members.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Plot } from "../types.ts";
import { type Drawn, showAlike, showFigure } from "./handle.ts";
import { chosenColour, readOptions } from "./options.ts";
import { readSeries, type SeriesKind, type SeriesOptions } from "./series-arguments.ts";
import { Track } from "./track.ts";
import { checkSeriesCount, labelOf, numberOf } from "./values.ts";

/** The series of one call of `plot` or `scatter`. A call that fails changes nothing. */
export class Layer {
  readonly #kind: SeriesKind;
  #tracks: Track[] = [];
  #options: SeriesOptions = {};
  #shades: Tensor | undefined;
  #nextX = 0;
  /** All the layers of its chart, which it joins once it has its first values. */
  readonly #layers: readonly Layer[];

  constructor(kind: SeriesKind, layers: readonly Layer[]) {
    this.#kind = kind;
    this.#layers = layers;
  }

  replace(given: readonly unknown[]): void {
    const { series, options } = readSeries(this.#kind, given, this.#options);
    const shades = series.at(0)?.shades;
    this.#checkCount(series.length);
    if (shades && this.#others.some((layer) => layer.#shades))
      throw new RangeError("a plot has one colour bar, and another c is already using it");
    // Limits from one layer must suit a scale from another.
    readOptions({}, {}, Object.assign({}, ...this.#others.map((layer) => layer.axes()), options) as object);
    this.#options = options;
    this.#shades = shades;
    this.#tracks = series.map(({ label, values, x }) => new Track(label, values, x));
    const ends = series.map(({ x, values }) => (x?.numel() ? Number(x.select(0, -1)) + 1 : values.numel()));
    this.#nextX = ends.length > 0 ? Math.max(...ends) : 0;
  }

  push(given: readonly unknown[]): void {
    if (given.length < 1 || given.length > 2)
      throw new TypeError(`expected y, or x and y, but got ${given.length} arguments`);
    if (this.#shades) throw new RangeError("a new point would have no value of c; use update");
    const x = given.length === 2 ? numberOf(given[0], "x") : this.#nextX;
    const point = given.at(-1);
    if (isPlainObject(point)) this.#pushNamed(x, point);
    else this.#pushInOrder(x, point);
    this.#nextX = x + 1;
  }

  /** The options that are the whole chart's. */
  axes(): Omit<Chart, "kind" | "series"> {
    const {
      labels: _labels,
      color: _color,
      c: _c,
      cmap: _cmap,
      vmin: _vmin,
      vmax: _vmax,
      ...axes
    } = this.#options;
    return axes;
  }

  /** `keep` holds the tensors that the series have views of. */
  draw(chartKind: SeriesKind): { series: Series[]; keep: unknown } {
    const { color, cmap, vmin, vmax } = this.#options;
    const series = this.#tracks.map((track, index) => ({
      ...track.series(),
      ...chosenColour(color, index),
      ...(this.#kind !== chartKind && { kind: this.#kind }),
      ...(this.#shades && { shades: { view: this.#shades.cdata, cmap, vmin, vmax } }),
    }));
    return { series, keep: [this.#tracks, this.#shades] };
  }

  get #others(): Layer[] {
    return this.#layers.filter((layer) => layer !== this);
  }

  #checkCount(own: number): void {
    checkSeriesCount(
      this.#layers.reduce((sum, layer) => sum + (layer === this ? 0 : layer.#tracks.length), own),
    );
  }

  #pushNamed(x: number, point: Record<string, unknown>): void {
    const found = Object.keys(point)
      .filter((name) => point[name] !== undefined)
      .map((name) => {
        const label = labelOf(name);
        return {
          label,
          y: numberOf(point[name], label),
          track: this.#tracks.find((track) => track.label === label),
        };
      });
    this.#checkCount(this.#tracks.length + found.filter(({ track }) => !track).length);
    for (const { label, y, track } of found) (track ?? this.#add(label)).push(x, y);
  }

  #pushInOrder(x: number, point: unknown): void {
    const isList = Array.isArray(point) || (point instanceof Tensor && point.ndim === 1);
    if (isList) checkSeriesCount(point instanceof Tensor ? point.numel() : point.length);
    const ys = isList
      ? Array.from(point as Iterable<unknown>, (y) => numberOf(y, "y"))
      : [numberOf(point, "y")];
    const { labels } = this.#options;
    const expected = this.#tracks.length || (labels?.length ?? ys.length);
    if (ys.length !== expected)
      throw new RangeError(
        `expected a value for each of ${expected} series, but got ${ys.length}; give names to add to only some`,
      );
    this.#checkCount(ys.length);
    ys.forEach((y, index) => (this.#tracks[index] ?? this.#add(labels?.[index] ?? "")).push(x, y));
  }

  #add(label: string): Track {
    const track = new Track(label);
    this.#tracks.push(track);
    return track;
  }
}

/** A chart has a layer for each call that drew in it, and each layer has a handle. */
export function seriesPlot(chartKind: SeriesKind, first: readonly unknown[]): Plot {
  const layers: Layer[] = [];

  function draw(): Drawn {
    const drawn = layers.map((layer) => layer.draw(chartKind));
    const axes = Object.assign({}, ...layers.map((layer) => layer.axes())) as Partial<Chart>;
    return {
      figure: { kind: chartKind, ...axes, series: drawn.flatMap(({ series }) => series) },
      keep: drawn,
    };
  }

  function addLayer(kind: SeriesKind, given: readonly unknown[]): Plot {
    const layer = new Layer(kind, layers);
    layer.replace(given);
    layers.push(layer);
    return {
      push(...point: unknown[]): void {
        naming("push", () => layer.push(point));
        changed();
      },
      update(...next: unknown[]): void {
        naming("update", () => layer.replace(next));
        changed();
      },
      plot: (...more: unknown[]) => naming("plot", () => overlay("line", more)),
      scatter: (...more: unknown[]) => naming("scatter", () => overlay("scatter", more)),
    };
  }

  function overlay(kind: SeriesKind, given: readonly unknown[]): Plot {
    const added = addLayer(kind, given);
    showAlike(added, handle);
    changed();
    return added;
  }

  const handle = addLayer(chartKind, first);
  const changed = showFigure(handle, draw);
  return handle;
}
