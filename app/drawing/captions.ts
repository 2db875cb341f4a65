// What is said of a figure in words: in the window, in its picture and in its file.
import type { Chart, Figure, Sample, Series } from "../protocol/figure.ts";
import { counted, countText, shapeText } from "../text/numbers.ts";

export function seriesName({ label }: Series, index: number): string {
  return label || String(index);
}

export function hasLegend({ series }: Chart): boolean {
  return series.length > 1 || Boolean(series[0]?.label);
}

/** Notes on the points that a chart leaves out or draws in another way. */
export function chartNotes(chart: Chart, sample: Sample): string[] {
  const { nan, infinite, nonPositive } = chart.skipped ?? sample.skipped;
  const parts = [
    nan > 0 && `${countText(nan)} NaN`,
    infinite > 0 && `${countText(infinite)} infinite`,
    nonPositive > 0 && `${countText(nonPositive)} at or below zero`,
  ].filter(Boolean);
  const isTangled = chart.series.some(
    ({ kind = chart.kind }, index) => kind === "line" && sample.series.at(index)?.counts,
  );
  return [
    ...(parts.length > 0 ? [`Not drawn: ${parts.join(", ")}`] : []),
    ...(isTangled ? ["Too many turns to join, so drawn as points"] : []),
  ];
}

const KIND_NAMES = { line: "Line plot", scatter: "Scatter plot", hist: "Histogram", image: "Image" };

export function figureText(figure: Figure): string {
  const name = `${KIND_NAMES[figure.kind]}${figure.title ? ` "${figure.title}"` : ""}`;
  if (figure.kind === "image") return `${name}: ${shapeText(figure.view.shape)}`;
  const parts = figure.series.map(({ label, y }) => {
    const size = figure.kind === "hist" ? counted(y.shape[0] - 1, "bin") : counted(y.shape[0], "point");
    return label ? `${label} (${size})` : size;
  });
  return `${name}: ${parts.join(", ") || "empty"}`;
}
