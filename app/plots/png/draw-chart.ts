import { chartNotes, hasLegend, seriesName } from "../../drawing/captions.ts";
import {
  colourOf,
  dotColour,
  dotRadius,
  dotsOf,
  isCloud,
  paintCloud,
  type Pen,
  traceBars,
  traceLine,
} from "../../drawing/marks.ts";
import { type Area, leftOf, Ruler } from "../../drawing/ruler.ts";
import type { Chart, Points } from "../../protocol/figure.ts";
import { sampleChart } from "../sampling/sample-chart.ts";
import {
  colourBar,
  ALARM,
  bitmap,
  type Drawing,
  element,
  FRAME,
  heading,
  INK,
  label,
  RULE,
  textWidth,
} from "./svg.ts";

const WIDTH = 720;
const HEIGHT = 280;
const ROW = 18;
const MIDDLE = { "text-anchor": "middle" };

function pathOf(trace: (pen: Pen) => void): string {
  const steps: string[] = [];
  const step = (verb: string) => (left: number, top: number) =>
    steps.push(`${verb}${left.toFixed(2)} ${top.toFixed(2)}`);
  trace({ moveTo: step("M"), lineTo: step("L") });
  return steps.join("");
}

function marks(kind: Chart["kind"], points: Points, area: Area, colour: string): string {
  if (points.x.length === 0) return "";
  if (kind === "hist") {
    const d = pathOf((pen) => traceBars(points, area, pen));
    return element("path", { d, stroke: colour, fill: colour, "fill-opacity": 0.45 });
  }
  if (isCloud(points)) {
    const pixels = new Uint32Array(WIDTH * HEIGHT);
    paintCloud(points, area, colour, pixels);
    return bitmap(pixels, WIDTH, HEIGHT, { width: WIDTH, height: HEIGHT });
  }
  const r = dotRadius(kind, points.x.length);
  const dots = dotsOf(points, area).map(([cx, cy], at) =>
    element("circle", { cx, cy, r, fill: dotColour(points, at, colour), "fill-opacity": 0.8 }),
  );
  const d = points.counts ? "" : pathOf((pen) => traceLine(points, area, pen));
  return (
    element("path", { d, stroke: colour, "stroke-width": 1.5, "stroke-linejoin": "round", fill: "none" }) +
    dots.join("")
  );
}

/** The rows of the legend, from `top` down, and where they end. */
function legend(chart: Chart, top: number): { parts: string[]; bottom: number } {
  const parts: string[] = [];
  let [x, y] = [0, top + ROW / 2];
  chart.series.forEach((series, index) => {
    if (series.isHidden) return;
    const name = seriesName(series, index);
    const width = Math.min(textWidth(name) + 26, WIDTH);
    if (x + width > WIDTH) [x, y] = [0, y + ROW];
    parts.push(
      element("rect", { x, y: y - 4, width: 8, height: 8, rx: 2, fill: colourOf(chart, index) }),
      label(name, x + 13, y, width - 13, { fill: INK }),
    );
    x += width;
  });
  return { parts, bottom: y + ROW / 2 };
}

export async function drawChart(chart: Chart): Promise<Drawing> {
  const sample = await sampleChart(chart, WIDTH, HEIGHT);
  const area = {
    x: new Ruler(sample.x, chart.xscale),
    y: new Ruler(sample.y, chart.yscale),
    width: WIDTH,
    height: HEIGHT,
  };
  const rows = area.y.ticks(8);
  const left = Math.max(...rows.map(({ text }) => textWidth(text)), 8) + (chart.ylabel ? 34 : 16);
  const top = chart.title ? 32 : 12;
  const parts: string[] = [];

  for (const { fraction, text } of rows) {
    const y = Math.round((1 - fraction) * HEIGHT);
    parts.push(
      element("rect", { y, width: WIDTH, height: 1, fill: RULE }),
      label(text, -7, y, left, { "text-anchor": "end" }),
    );
  }
  for (const { fraction, text } of area.x.ticksAcross(WIDTH)) {
    const x = Math.round(fraction * WIDTH);
    parts.push(
      element("rect", { x, width: 1, height: HEIGHT, fill: RULE }),
      label(text, x, HEIGHT + 13, WIDTH, MIDDLE),
    );
  }
  parts.push(
    element("rect", { x: 0.5, y: 0.5, width: WIDTH, height: HEIGHT, stroke: FRAME, fill: "none" }),
    // An inner <svg> clips what it holds.
    element(
      "svg",
      { width: WIDTH, height: HEIGHT },
      // Lines go over dots.
      ...[...sample.series.entries()]
        .sort(([, a], [, b]) => Number(!a.counts) - Number(!b.counts))
        .map(([index, points]) =>
          marks(chart.series[index].kind ?? chart.kind, points, area, colourOf(chart, index)),
        ),
      ...sample.gaps.map((x) =>
        element("rect", { x: leftOf(area, x) - 1, width: 2, height: 6, fill: ALARM }),
      ),
    ),
  );
  const bar = colourBar(sample.ramp, WIDTH + 20, 0, HEIGHT);
  parts.push(...bar.parts);
  if (chart.ylabel)
    parts.push(
      label(chart.ylabel, -HEIGHT / 2, 13 - left, HEIGHT, { ...MIDDLE, fill: INK, transform: "rotate(-90)" }),
    );
  let bottom = HEIGHT + 24;
  if (chart.xlabel)
    parts.push(label(chart.xlabel, WIDTH / 2, (bottom += ROW) - ROW / 2, WIDTH, { ...MIDDLE, fill: INK }));
  if (hasLegend(chart)) {
    const key = legend(chart, bottom);
    parts.push(...key.parts);
    bottom = key.bottom;
  }
  for (const note of chartNotes(chart, sample))
    parts.push(label(note, 0, (bottom += ROW) - ROW / 2, WIDTH, { fill: ALARM }));
  return {
    width: left + bar.right + 8,
    height: top + bottom + 6,
    parts: [
      heading(chart.title ?? "", left + WIDTH / 2, WIDTH),
      element("g", { transform: `translate(${left} ${top})` }, ...parts),
    ],
  };
}
