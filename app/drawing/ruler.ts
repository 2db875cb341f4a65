import type { Scale } from "../protocol/figure.ts";
import { tickText } from "../text/numbers.ts";
import { ticksOf } from "./ticks.ts";
import { type Range, valueAxis } from "./value-axis.ts";

export interface Tick {
  readonly fraction: number;
  readonly text: string;
}

/** One axis of a chart. Unlike a `ValueAxis`, it goes on past its ends, where a line may start. */
export class Ruler {
  readonly range: Range;
  readonly isLog: boolean;
  readonly #start: number;
  readonly #length: number;

  constructor(range: Range, scale: Scale | undefined) {
    this.range = range;
    this.isLog = scale === "log";
    this.#start = this.#place(range.low);
    this.#length = this.#place(range.high) - this.#start;
  }

  /** From 0 at the low end to 1 at the high end. */
  fractionOf(value: number): number {
    return (this.#place(value) - this.#start) / this.#length;
  }

  valueAt(fraction: number): number {
    const place = this.#start + fraction * this.#length;
    return this.isLog ? Math.exp(place) : place * 2;
  }

  /** The range between two fractions, unless a float64 cannot hold it or tell its pixels apart. */
  between(from: number, to: number): Range | undefined {
    const [low, high] = [this.valueAt(from), this.valueAt(to)];
    const isWide = high - low > 1e-13 * Math.max(-low, high, 1e-300);
    return isWide && low > (this.isLog ? 0 : -Infinity) && high < Infinity ? { low, high } : undefined;
  }

  /** At most about `count` round values. */
  ticks(count: number): Tick[] {
    const { low, high } = this.range;
    const round = ticksOf(valueAxis(this.range, this.isLog ? "log" : "linear"), Math.max(count, 2));
    return (round.length > 0 ? round : [low, high]).map((value) => ({
      fraction: this.fractionOf(value),
      text: tickText(value),
    }));
  }

  /** As many ticks as fit side by side in `pixels`. */
  ticksAcross(pixels: number): Tick[] {
    const longest = Math.max(...this.ticks(pixels / 50).map(({ text }) => text.length));
    return this.ticks(pixels / Math.max(50, 7 * longest + 16));
  }

  /** Halved, so that the span from -1e308 to 1e308 is finite. */
  #place(value: number): number {
    return this.isLog ? Math.log(value) : value / 2;
  }
}

/** The area within a chart's axes. Its pixels count from the top left. */
export interface Area {
  readonly x: Ruler;
  readonly y: Ruler;
  readonly width: number;
  readonly height: number;
}

/** Coordinates are clamped to this, since rasterisers draw wrongly at much larger ones. */
const FAR = 1e6;

function near(pixel: number): number {
  return pixel > -FAR ? Math.min(pixel, FAR) : -FAR;
}

export function leftOf({ x, width }: Area, value: number): number {
  return near(x.fractionOf(value) * width);
}

/** What a logarithmic axis cannot show lies below it, which is where a histogram's bars start. */
export function topOf({ y, height }: Area, value: number): number {
  return height - near(y.fractionOf(value) * height);
}
