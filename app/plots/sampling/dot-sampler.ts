import type { ColourScale } from "../../drawing/colour-scale.ts";
import type { Area } from "../../drawing/ruler.ts";
import type { Points } from "../../protocol/figure.ts";
import type { PointSink } from "./read-points.ts";

/** The side of a cell in pixels, which is less than that of a dot. */
const CELL = 2;

/** Keeps the first point in each small cell of the area, and counts the rest, so no outlier is lost. */
export class DotSampler implements PointSink {
  readonly #area: Area;
  readonly #columns: number;
  readonly #rows: number;
  /** For each cell, one more than the place of its point, or 0. */
  readonly #places: Int32Array;
  readonly #kept: Record<"x" | "y" | "counts", Float64Array>;
  /** A dot reads as its own value, and takes the colour of the mean, which the order of the points cannot sway. */
  readonly #shades:
    { readonly values: Float64Array; readonly means: Float64Array; readonly scale: ColourScale } | undefined;
  #length = 0;

  constructor(area: Area, pointCount: number, scale?: ColourScale) {
    this.#area = area;
    this.#columns = Math.ceil(area.width / CELL);
    this.#rows = Math.ceil(area.height / CELL);
    this.#places = new Int32Array((this.#columns + 1) * (this.#rows + 1));
    const allocate = (): Float64Array => new Float64Array(Math.min(pointCount, this.#places.length));
    this.#kept = { x: allocate(), y: allocate(), counts: allocate() };
    this.#shades = scale && { values: allocate(), means: allocate(), scale };
  }

  take(xs: Float64Array, ys: Float64Array, shades?: Float64Array): void {
    const { x, y, counts } = this.#kept;
    const means = this.#shades?.means;
    const { x: across, y: up } = this.#area;
    const [columns, rows, places] = [this.#columns, this.#rows, this.#places];
    for (let at = 0; at < ys.length; at++) {
      const left = across.fractionOf(xs[at]);
      const bottom = up.fractionOf(ys[at]);
      if (!(left >= 0 && left <= 1 && bottom >= 0 && bottom <= 1)) continue;
      const cell = ((bottom * rows) | 0) * (columns + 1) + ((left * columns) | 0);
      if (places[cell] === 0) {
        x[this.#length] = xs[at];
        y[this.#length] = ys[at];
        if (shades && this.#shades) this.#shades.values[this.#length] = shades[at];
        places[cell] = ++this.#length;
      }
      const place = places[cell] - 1;
      const count = ++counts[place];
      if (shades && means) means[place] = means[place] * (1 - 1 / count) + shades[at] / count;
    }
  }

  finish(): Points {
    const { x, y, counts } = this.#kept;
    const shades = this.#shades && {
      values: this.#shades.values.slice(0, this.#length),
      pixels: Uint32Array.from(this.#shades.means.subarray(0, this.#length), this.#shades.scale.pixelOf),
    };
    return {
      ...(shades && { shades }),
      x: x.slice(0, this.#length),
      y: y.slice(0, this.#length),
      counts: counts.slice(0, this.#length),
    };
  }
}
