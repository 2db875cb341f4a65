import type { Area } from "../../drawing/ruler.ts";
import type { Points } from "../../protocol/figure.ts";
import type { PointSink } from "./read-points.ts";

/** A line whose x only rises or only falls keeps at most five points for each column. */
const MOST_POINTS = 30_000;

/**
 * Of each run of points within one column of pixels, keeps the first, the lowest, the highest and the last. They
 * draw the same pixels as the whole run does, so no spike is lost.
 */
export class LineSampler implements PointSink {
  readonly #area: Area;
  readonly #gaps: Map<number, number>;
  readonly #x: number[] = [];
  readonly #y: number[] = [];
  /** The run so far, as the x and y of its first, lowest, highest and last points. */
  readonly #run = new Float64Array(8);
  #column = NaN;
  #isLowFirst = true;
  #followsGap = false;

  /** `gaps` is given the x of a skipped point for each column that has one. */
  constructor(area: Area, gaps: Map<number, number>) {
    this.#area = area;
    this.#gaps = gaps;
  }

  take(xs: Float64Array, ys: Float64Array): void {
    const { x: ruler, width } = this.#area;
    const floor = this.#area.y.isLog ? 0 : -Infinity;
    const xFloor = ruler.isLog ? 0 : -Infinity;
    const run = this.#run;
    for (let at = 0; at < ys.length && this.#x.length <= MOST_POINTS; at++) {
      const x = xs[at];
      const y = ys[at];
      // All that lies off one side is one column.
      const column = Math.max(-1, Math.min(Math.floor(ruler.fractionOf(x) * width), width + 1));
      if (!(y > floor && y < Infinity && x > xFloor && x < Infinity)) {
        if (column >= 0 && column <= width) this.#gaps.set(column, x);
        this.#followsGap = true;
        continue;
      }
      if (column !== this.#column) {
        this.#endRun();
        if (this.#followsGap) this.#keep(x, NaN);
        this.#column = column;
        run[0] = run[2] = run[4] = x;
        run[1] = run[3] = run[5] = y;
      } else if (y < run[3]) {
        run[2] = x;
        run[3] = y;
        this.#isLowFirst = false;
      } else if (y > run[5]) {
        run[4] = x;
        run[5] = y;
        this.#isLowFirst = true;
      }
      run[6] = x;
      run[7] = y;
      this.#followsGap = false;
    }
  }

  /** Undefined for a line that turns back too often to be drawn quickly. */
  finish(): Points | undefined {
    this.#endRun();
    if (this.#x.length > MOST_POINTS) return undefined;
    return { x: Float64Array.from(this.#x), y: Float64Array.from(this.#y) };
  }

  #endRun(): void {
    if (Number.isNaN(this.#column)) return;
    for (const at of this.#isLowFirst ? [0, 2, 4, 6] : [0, 4, 2, 6]) {
      const [x, y] = [this.#run[at], this.#run[at + 1]];
      if (x !== this.#x.at(-1) || y !== this.#y.at(-1)) this.#keep(x, y);
    }
  }

  #keep(x: number, y: number): void {
    this.#x.push(x);
    this.#y.push(y);
  }
}
