import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import {
  dotColour,
  dotRadius,
  dotsOf,
  isCloud,
  paintCloud,
  traceBars,
  traceLine,
} from "../../app/drawing/marks.ts";
import { type Area, leftOf, type Ruler, type Tick } from "../../app/drawing/ruler.ts";
import type { Chart, Points, Sample } from "../../app/protocol/figure.ts";
import { themeValue } from "../ui/theme.ts";
import type { Size } from "../ui/use-inner-size.ts";

export interface Scene {
  readonly sample: Sample;
  readonly x: Ruler;
  readonly y: Ruler;
}

/** Fractions of each axis. One that was not dragged along is left out. */
export interface Box {
  readonly x?: readonly [number, number];
  readonly y?: readonly [number, number];
}

/** How one series is drawn. */
interface Look {
  readonly kind: Chart["kind"];
  readonly colour: string;
}

export type Frame = Pick<Chart, "kind" | "xlabel" | "ylabel"> & { readonly looks: readonly Look[] };

interface Listeners {
  /** Is given the element that covers the area within the axes. */
  readonly onReady: (over: HTMLElement) => void;
  readonly onBox: (box: Box) => void;
}

const DIGIT_PIXELS = 7;
const TOP_PIXELS = 8;
const TICK_PIXELS = 26;
/** With room for fewer, a low chart could be left with one, which gives no scale. */
const LEAST_TICKS = 5;
const LABEL_PIXELS = 20;
/** A drag shorter than this along one axis zooms only the other. */
const SIDEWAYS_PIXELS = 24;

export function heightWithinAxes({ xlabel }: Chart, { height }: Size): number {
  return height - TOP_PIXELS - TICK_PIXELS - (xlabel ? LABEL_PIXELS : 0);
}

/**
 * A chart's axes, grid, strokes and drag box, by uPlot. Its scales run from 0 to 1 and ours give the ticks, since its
 * own find none in a range as narrow as 1e-20, which a vanishing gradient has.
 */
export class ChartCanvas {
  readonly #plot: uPlot;
  readonly #looks: readonly Look[];
  readonly #clouds = document.createElement("canvas");
  #cloudImage: ImageData | undefined;
  #scene: Scene;

  constructor(parent: HTMLElement, frame: Frame, size: Size, scene: Scene, { onReady, onBox }: Listeners) {
    // uPlot needs a series, even in an empty chart.
    this.#looks = frame.looks.length > 0 ? frame.looks : [{ kind: frame.kind, colour: "#000000" }];
    this.#scene = scene;
    const unit: uPlot.Scale = { time: false, range: () => [0, 1] };
    const series = this.#looks.map((look, index) => this.#series(look, index));
    this.#plot = new uPlot(
      {
        ...size,
        mode: 2,
        padding: [TOP_PIXELS, 20, 0, 4],
        scales: { x: unit, y: unit },
        series: [{}, ...series],
        axes: [
          {
            ...this.#axis(frame.xlabel, (plot) => this.#scene.x.ticksAcross(plot.width - 80)),
            scale: "x",
            size: TICK_PIXELS,
          },
          {
            ...this.#axis(frame.ylabel, (plot) =>
              this.#scene.y.ticks(Math.max(plot.height / 36, LEAST_TICKS)),
            ),
            scale: "y",
            size: (_plot, texts) =>
              12 + DIGIT_PIXELS * Math.max(4, ...(texts ?? []).map((text) => text.length)),
          },
        ],
        legend: { show: false },
        cursor: {
          y: frame.kind === "scatter",
          points: { show: false },
          dataIdx: () => null,
          bind: { dblclick: () => null },
          drag: { x: true, y: true, uni: SIDEWAYS_PIXELS, dist: 4, setScale: false },
        },
        hooks: {
          ready: [(plot) => onReady(plot.over)],
          // Before the series, so that lines go over dots.
          drawAxes: [(plot) => this.#drawMarks(plot)],
          setSelect: [(plot) => this.#select(plot, onBox)],
        },
      },
      [
        null,
        ...series.map(() => [
          [0, 1],
          [0, 1],
        ]),
      ] as unknown as uPlot.AlignedData,
      parent,
    );
  }

  show(scene: Scene, size: Size): void {
    this.#scene = scene;
    this.#plot.batch(() => {
      if (size.width !== this.#plot.width || size.height !== this.#plot.height) this.#plot.setSize(size);
      this.#plot.setData(this.#plot.data);
      this.#plot.redraw(false, true);
    });
  }

  destroy(): void {
    this.#plot.destroy();
  }

  #axis(label: string | undefined, ticks: (plot: uPlot) => Tick[]): uPlot.Axis {
    const font = `11px ${themeValue("sans")}`;
    return {
      ...(label && { label, labelFont: `12px ${themeValue("sans")}`, labelSize: LABEL_PIXELS }),
      font,
      gap: 6,
      stroke: () => themeValue("muted"),
      grid: { width: 1, stroke: () => themeValue("line") },
      border: { show: true, width: 1, stroke: () => themeValue("line-strong") },
      ticks: { show: false },
      splits: (plot) => ticks(plot).map(({ fraction }) => fraction),
      values: (plot) => ticks(plot).map(({ text }) => text),
    };
  }

  #area({ bbox }: uPlot, pixelRatio = 1): Area {
    const { x, y } = this.#scene;
    return { x, y, width: Math.ceil(bbox.width / pixelRatio), height: Math.ceil(bbox.height / pixelRatio) };
  }

  #series({ kind, colour }: Look, index: number): uPlot.Series {
    const series: uPlot.Series = {
      facets: [{ scale: "x" }, { scale: "y" }],
      stroke: colour,
      fill: kind === "hist" ? `${colour}73` : undefined,
      points: { show: false },
      paths: (plot, place) => {
        const points: Points | undefined = this.#scene.sample.series[index];
        if (!points || points.counts || points.x.length === 0) return null;
        const area = this.#area(plot);
        const traced = new Path2D();
        (kind === "hist" ? traceBars : traceLine)(points, area, traced);
        const path = new Path2D();
        path.addPath(traced, { e: plot.bbox.left, f: plot.bbox.top });
        // A line of one device pixel is stroked many times faster, and a crowded one looks the same.
        const isCrowded = points.x.length > area.width / uPlot.pxRatio;
        plot.series[place].width = isCrowded ? 1 / uPlot.pxRatio : kind === "hist" ? 1 : 1.5;
        return { stroke: path, fill: kind === "hist" ? path : undefined };
      },
    };
    return series;
  }

  /** Dots, and a mark at the top wherever a point was skipped. */
  #drawMarks(plot: uPlot): void {
    const { ctx: context, bbox } = plot;
    const area = this.#area(plot, uPlot.pxRatio);
    context.save();
    context.transform(uPlot.pxRatio, 0, 0, uPlot.pxRatio, bbox.left, bbox.top);
    context.beginPath();
    context.rect(0, 0, area.width, area.height);
    context.clip();
    this.#looks.forEach(({ kind, colour }, index) => {
      const points = this.#scene.sample.series.at(index);
      if (!points) return;
      if (isCloud(points)) return this.#drawCloud(context, points, area, colour);
      const radius = dotRadius(kind, points.x.length);
      context.globalAlpha = 0.8;
      dotsOf(points, area).forEach(([left, top], at) => {
        context.fillStyle = dotColour(points, at, colour);
        context.beginPath();
        context.arc(left, top, radius, 0, 2 * Math.PI);
        context.fill();
      });
      context.globalAlpha = 1;
    });
    context.fillStyle = themeValue("nan");
    for (const x of this.#scene.sample.gaps) context.fillRect(leftOf(area, x) - 1, 0, 2, 6);
    context.restore();
  }

  #drawCloud(context: CanvasRenderingContext2D, points: Points, area: Area, colour: string): void {
    const { width, height } = area;
    if (width < 1 || height < 1) return;
    if (this.#cloudImage?.width !== width || this.#cloudImage.height !== height) {
      this.#cloudImage = new ImageData(width, height);
      Object.assign(this.#clouds, { width, height });
    }
    paintCloud(points, area, colour, new Uint32Array(this.#cloudImage.data.buffer).fill(0));
    this.#clouds.getContext("2d")!.putImageData(this.#cloudImage, 0, 0);
    context.drawImage(this.#clouds, 0, 0);
  }

  #select(plot: uPlot, onBox: (box: Box) => void): void {
    const { left, top, width, height } = plot.select;
    if (width === 0 || height === 0) return;
    const { clientWidth, clientHeight } = plot.over;
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    onBox({
      x: width < clientWidth - 1 ? [left / clientWidth, (left + width) / clientWidth] : undefined,
      y: height < clientHeight - 1 ? [1 - (top + height) / clientHeight, 1 - top / clientHeight] : undefined,
    });
  }
}
