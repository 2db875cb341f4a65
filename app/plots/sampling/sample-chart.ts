import { rangeFor } from "../../drawing/axis-range.ts";
import type { ColourScale } from "../../drawing/colour-scale.ts";
import { type Area, Ruler } from "../../drawing/ruler.ts";
import type { Range } from "../../drawing/value-axis.ts";
import type { Chart, Points, Sample, Series } from "../../protocol/figure.ts";
import { scanStatistics } from "../../torch/inspect-scans.ts";
import { DotSampler } from "./dot-sampler.ts";
import { Extent } from "./extent.ts";
import { LineSampler } from "./line-sampler.ts";
import { readPoints, readValues } from "./read-points.ts";
import { rampOf, scaleFor } from "./shading.ts";

const SPARE = 0.04;
const NO_POINTS: Points = { x: new Float64Array(), y: new Float64Array() };

function rangeUp({ kind, ylim, yscale }: Chart, found: Range): Range {
  if (kind !== "hist") return rangeFor(found, ylim, yscale, SPARE);
  // Bars stand on the axis, and on a logarithmic one the shortest needs some height.
  const base = yscale === "log" ? (found.low < Infinity ? found.low / 2 : null) : 0;
  return rangeFor(
    found,
    [ylim?.[0] ?? (base !== null && base < (ylim?.[1] ?? Infinity) ? base : null), ylim?.[1] ?? null],
    yscale,
    SPARE,
  );
}

async function pointsOf(
  chart: Chart,
  series: Series,
  area: Area,
  gaps: Map<number, number>,
  scale: ColourScale | undefined,
): Promise<Points> {
  if (series.isHidden) return NO_POINTS;
  if (chart.kind === "hist") return { x: await readValues(series.x!), y: await readValues(series.y) };
  const { low, high } = area.x.range;
  if ((series.kind ?? chart.kind) === "line") {
    const line = new LineSampler(area, gaps);
    await readPoints(series, low, high, line);
    const points = line.finish();
    if (points) return points;
  }
  const dots = new DotSampler(area, series.y.shape[0], series.shades && scale);
  await readPoints(series, low, high, dots);
  return dots.finish();
}

/** Reads a chart's points where they lie, and gives those that an area of this many pixels can tell apart. */
export async function sampleChart(chart: Chart, width: number, height: number): Promise<Sample> {
  const extent = new Extent(chart);
  for (const series of chart.series.filter(({ isHidden }) => !isHidden)) {
    extent.beginSeries(series);
    await readPoints(series, extent.from, extent.to, extent);
  }
  const x = rangeFor(extent.x, chart.xlim, chart.xscale, chart.kind === "line" ? SPARE / 4 : SPARE);
  const y = rangeUp(chart, extent.y);
  const area = { x: new Ruler(x, chart.xscale), y: new Ruler(y, chart.yscale), width, height };
  const gaps = new Map<number, number>();
  const shades = chart.series.find(({ shades, isHidden }) => shades && !isHidden)?.shades;
  const scale = shades && scaleFor(shades, await scanStatistics(shades.view).result);
  const series: Points[] = [];
  for (const each of chart.series) series.push(await pointsOf(chart, each, area, gaps, scale));
  return {
    x,
    y,
    series,
    gaps: [...gaps.values()],
    skipped: extent.skipped,
    ...(scale && { ramp: rampOf(scale) }),
  };
}
