import { naming } from "../../torch/declaration/naming.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Plot } from "../types.ts";
import { type Drawn, showFigure } from "./handle.ts";
import { readSeries, type SeriesKind, type SeriesOptions } from "./series-arguments.ts";
import { Track } from "./track.ts";
import { checkSeriesCount, isRecord, labelOf, numberOf } from "./values.ts";

/** The series of a `plot` or a `scatter`. A call that fails changes nothing. */
class Tracks {
  readonly #kind: SeriesKind;
  #tracks: Track[] = [];
  #options: SeriesOptions = {};
  #nextX = 0;

  constructor(kind: SeriesKind) {
    this.#kind = kind;
  }

  replace(given: readonly unknown[]): void {
    const { series, options } = readSeries(this.#kind, given, this.#options);
    this.#options = options;
    this.#tracks = series.map(({ label, values, x }) => new Track(label, values, x));
    const ends = series.map(({ x, values }) => (x?.numel() ? Number(x.select(0, -1)) + 1 : values.numel()));
    this.#nextX = ends.length > 0 ? Math.max(...ends) : 0;
  }

  push(given: readonly unknown[]): void {
    if (given.length < 1 || given.length > 2)
      throw new TypeError(`expected y, or x and y, but got ${given.length} arguments`);
    const x = given.length === 2 ? numberOf(given[0], "x") : this.#nextX;
    const point = given.at(-1);
    if (isRecord(point)) this.#pushNamed(x, point);
    else this.#pushInOrder(x, point);
    this.#nextX = x + 1;
  }

  draw(): Drawn {
    const { labels: _labels, c: _classes, ...axes } = this.#options;
    return {
      figure: { kind: this.#kind, ...axes, series: this.#tracks.map((track) => track.series()) },
      keep: this.#tracks,
    };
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
    checkSeriesCount(this.#tracks.length + found.filter(({ track }) => !track).length);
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
    ys.forEach((y, index) => (this.#tracks[index] ?? this.#add(labels?.[index] ?? "")).push(x, y));
  }

  #add(label: string): Track {
    const track = new Track(label);
    this.#tracks.push(track);
    return track;
  }
}

export function seriesPlot(kind: SeriesKind, given: readonly unknown[]): Plot {
  const tracks = new Tracks(kind);
  tracks.replace(given);
  const handle = {
    push(...point: unknown[]): void {
      naming("push", () => tracks.push(point));
      changed();
    },
    update(...next: unknown[]): void {
      naming("update", () => tracks.replace(next));
      changed();
    },
  };
  const changed = showFigure(handle, () => tracks.draw());
  return handle;
}
