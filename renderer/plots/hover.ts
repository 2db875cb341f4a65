import { seriesName } from "../../app/drawing/captions.ts";
import { type Area, leftOf, topOf } from "../../app/drawing/ruler.ts";
import type { Chart, Points, Sample } from "../../app/protocol/figure.ts";
import { exactText, tickText } from "../../app/text/numbers.ts";

/** A point of the user's own, and where it is on screen. */
export interface Hit {
  readonly index: number;
  readonly name: string;
  readonly x: string;
  readonly y: string;
  readonly shade: string | undefined;
  readonly left: number;
  readonly top: number;
}

const REACH_PIXELS = 24;
const MOST_HITS = 10;
/** Along a line, height only chooses between points that are about as near, such as a spike and its foot. */
const LINE_HEIGHT_WEIGHT = 0.05;

function nearest({ x, y, counts }: Points, area: Area, left: number, top: number): number {
  const weight = counts ? 1 : LINE_HEIGHT_WEIGHT;
  let [best, least] = [-1, counts ? REACH_PIXELS ** 2 : Infinity];
  for (let at = 0; at < x.length; at++) {
    const across = leftOf(area, x[at]);
    if (Number.isNaN(y[at]) || across < 0 || across > area.width) continue;
    const distance = (across - left) ** 2 + (weight * (topOf(area, y[at]) - top)) ** 2;
    if (distance < least) [best, least] = [at, distance];
  }
  return best;
}

/** What the pointer is at: a point of each line, a bin of each histogram, or one dot. */
export function hitsAt(chart: Chart, sample: Sample, area: Area, left: number, top: number): Hit[] {
  const isHist = chart.kind === "hist";
  const hits = sample.series.flatMap((points, index): Hit | [] => {
    const series = chart.series.at(index);
    const { x, y } = points;
    const at = isHist
      ? x.findIndex((edge) => leftOf(area, edge) > left) - 1
      : nearest(points, area, left, top);
    if (!series || at < 0) return [];
    const edge = (value: number): string => tickText(value, 12);
    return {
      index,
      name: chart.series.length > 1 || series.label ? seriesName(series, index) : "",
      x: isHist ? `${edge(x[at])} to ${edge(x[at + 1])}` : exactText(x[at], series.x?.dtype ?? "float64"),
      y: exactText(y[at], series.y.dtype),
      shade: series.shades && points.shades && exactText(points.shades.values[at], series.shades.view.dtype),
      left: isHist ? (leftOf(area, x[at]) + leftOf(area, x[at + 1])) / 2 : leftOf(area, x[at]),
      top: topOf(area, y[at]),
    };
  });
  const distance = (hit: Hit): number => Math.hypot(hit.left - left, hit.top - top);
  return hits
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, chart.kind === "scatter" ? 1 : MOST_HITS)
    .sort((a, b) => a.index - b.index);
}
