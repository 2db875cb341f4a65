import type { Chart, Scale, Series } from "../../protocol/figure.ts";
import type { PointSink } from "./read-points.ts";

/** An axis shows the finite values above this. */
function floorOf(scale: Scale | undefined): number {
  return scale === "log" ? 0 : -Infinity;
}

/** Finds how far the points within a chart's limits of x reach, and counts those that cannot be drawn. */
export class Extent implements PointSink {
  readonly x = { low: Infinity, high: -Infinity };
  readonly y = { low: Infinity, high: -Infinity };
  readonly skipped = { nan: 0, infinite: 0, nonPositive: 0 };
  readonly from: number;
  readonly to: number;
  readonly #chart: Chart;
  /** Of the point before: -1 left of the limits, 0 within and 1 right of them. */
  #side = 0;
  #lastY = NaN;
  #isJoined = true;

  constructor(chart: Chart) {
    this.#chart = chart;
    this.from = chart.xlim?.[0] ?? -Infinity;
    this.to = chart.xlim?.[1] ?? Infinity;
  }

  beginSeries(series: Series): void {
    this.#isJoined = (series.kind ?? this.#chart.kind) !== "scatter";
    this.#lastY = NaN;
  }

  take(xs: Float64Array, ys: Float64Array): void {
    const { x: across, y: up, from, to } = this;
    const [xFloor, yFloor] = [floorOf(this.#chart.xscale), floorOf(this.#chart.yscale)];
    const isJoined = this.#isJoined;
    let lastSide = this.#side;
    let lastY = this.#lastY;
    for (let at = 0; at < ys.length; at++) {
      const x = xs[at];
      const y = ys[at];
      const side = x < from ? -1 : x > to ? 1 : 0;
      const hasX = x > xFloor && x < Infinity;
      // A point whose y is NaN still extends the x axis, so a training run that diverged shows its whole length.
      if (hasX && x < across.low) across.low = x;
      if (hasX && x > across.high) across.high = x;
      if (!(hasX && y > yFloor && y < Infinity)) {
        if (side === 0) this.#skip(x, y);
        lastY = NaN;
        continue;
      }
      if (side === 0) {
        if (y < up.low) up.low = y;
        if (y > up.high) up.high = y;
      }
      // A segment that crosses a limit is partly on show.
      if (side !== lastSide && isJoined && !Number.isNaN(lastY)) {
        up.low = Math.min(up.low, y, lastY);
        up.high = Math.max(up.high, y, lastY);
      }
      lastSide = side;
      lastY = y;
    }
    this.#side = lastSide;
    this.#lastY = lastY;
  }

  #skip(x: number, y: number): void {
    if (Number.isNaN(x) || Number.isNaN(y)) this.skipped.nan++;
    else if (Number.isFinite(x) && Number.isFinite(y)) this.skipped.nonPositive++;
    else this.skipped.infinite++;
  }
}
