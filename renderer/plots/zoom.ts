import { Ruler } from "../../app/drawing/ruler.ts";
import type { Range } from "../../app/drawing/value-axis.ts";
import type { Chart, Sample } from "../../app/protocol/figure.ts";
import type { Box, Scene } from "./chart-canvas.ts";

/** The ranges that the user has chosen. An axis without one follows the values that are on show. */
export interface Zoom {
  readonly x?: Range;
  readonly y?: Range;
}

/** A zoom shows at once, over the points that were sampled before it. */
export function sceneOf({ xscale, yscale }: Chart, sample: Sample, zoom: Zoom): Scene {
  return { sample, x: new Ruler(zoom.x ?? sample.x, xscale), y: new Ruler(zoom.y ?? sample.y, yscale) };
}

export function zoomedTo({ x, y }: Scene, zoom: Zoom, box: Box): Zoom {
  return { x: (box.x && x.between(...box.x)) ?? zoom.x, y: (box.y && y.between(...box.y)) ?? zoom.y };
}

/** The span of an axis that is `factor` times as long, with `pivot` where it was. */
export function scaledAbout(pivot: number, factor: number): [number, number] {
  return [pivot - pivot * factor, pivot + (1 - pivot) * factor];
}

/** The chart as it is on screen. */
export function asSeen(chart: Chart, { x, y }: Zoom, hidden: ReadonlySet<number>): Chart {
  return {
    ...chart,
    xlim: x ? [x.low, x.high] : chart.xlim,
    ylim: y ? [y.low, y.high] : chart.ylim,
    series: chart.series.map((series, index) => ({ ...series, isHidden: hidden.has(index) })),
  };
}
