import { evenTicks } from "../../../app/drawing/ticks.ts";
import type { Span } from "../../../app/protocol/slicing.ts";
import { axisTitle, unitsText } from "../../../app/text/coordinates.ts";
import { countText, tickText } from "../../../app/text/numbers.ts";
import type { Axes } from "../../state/coordinates.ts";
import type { LineWindow } from "./line-window.ts";

export interface PlotTick {
  readonly at: number;
  readonly text: string;
}

/** The indices that a plot runs along, and what they stand for. */
export interface XAxis {
  readonly span: Span;
  readonly axes: Axes;
  readonly dimension: number;
}

const GAP_CHARACTERS = 6;
const MOST_CHARACTERS = 20;

export function xTitleOf({ axes, dimension }: XAxis): string {
  return axisTitle(axes.labels?.dimensions[dimension]);
}

/** As positions along the span. They are at round coordinates where those are evenly spaced, and else at round indices. */
export function xTicks({ span, axes, dimension }: XAxis, shown: LineWindow, characters: number): PlotTick[] {
  const { start, step, count } = span;
  const ends = [shown.start - 0.5, shown.end - 0.5].map(
    (at) => start + step * Math.min(Math.max(at, 0), count - 1),
  );
  const positionOf = (index: number): number => (index - start) / step + 0.5;
  const ticksIn = (values: number[], longest: number, leastStep: number): number[] =>
    evenTicks(
      { low: Math.min(...values), high: Math.max(...values) },
      Math.max(2, characters / (longest + GAP_CHARACTERS)),
      leastStep,
    );
  const textOf = (index: number): string => {
    const text = axes.coordinate(dimension, index)?.brief ?? countText(index);
    return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;
  };
  const longest = Math.max(...ends.map((index) => textOf(Math.round(index)).length));

  const labels = axes.labels?.dimensions[dimension];
  const even = labels?.coordinates;
  const isDate = labels?.units && !unitsText(labels);
  if (even?.kind !== "even" || isDate || !(Math.abs(even.step) > 0))
    return ticksIn(ends, longest, 1).map((index) => ({ at: positionOf(index), text: textOf(index) }));
  const values = ends.map((index) => even.start + even.step * index);
  return ticksIn(values, longest, Math.abs(even.step)).map((value) => ({
    at: positionOf((value - even.start) / even.step),
    text: tickText(value),
  }));
}
