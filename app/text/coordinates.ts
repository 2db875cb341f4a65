// How a coordinate is written, on an axis and in a readout.
import type { DType } from "../protocol/dtype.ts";
import type { DimensionLabels } from "../protocol/labels.ts";
import { visible } from "../protocol/plain-text.ts";
import { fullText } from "./numbers.ts";
import { timeScaleOf } from "./times.ts";

export interface CoordinateText {
  /** For an axis: no units, and only the digits that tell it well from its neighbour. */
  readonly brief: string;
  /** Exact, and with any units: "42.5 degrees_north", "1850-01-16 12:00". */
  readonly full: string;
}

const ESCAPES: Partial<Record<string, string>> = { "\n": "\\n", "\t": "\\t", "\r": "\\r" };

/** On one line. Spaces at either end show, since " the" and "the" are two tokens. */
export function labelText(text: string): string {
  if (text === "") return '""';
  const marked = text.replace(/^ +|(?<! ) +$/g, (spaces) => "·".repeat(spaces.length));
  return visible(marked.replace(/[\n\t\r]/g, (control) => ESCAPES[control]!));
}

/** A date needs none. */
export function unitsText({ units, calendar }: DimensionLabels): string | undefined {
  return units && !timeScaleOf(units, calendar) ? visible(units) : undefined;
}

/** What an axis is called: "lat (degrees_north)". Empty for a dimension with no name and no units. */
export function axisTitle(dimension: DimensionLabels | undefined): string {
  const units = dimension && unitsText(dimension);
  return [visible(dimension?.name ?? ""), units && `(${units})`].filter(Boolean).join(" ");
}

/** `step` is the distance to a neighbour. */
export function numberCoordinate(
  { units, calendar }: DimensionLabels,
  value: number | bigint,
  dtype: DType,
  step: number,
): CoordinateText {
  const exact = fullText(value, dtype);
  const scale = units ? timeScaleOf(units, calendar) : undefined;
  // A float32 stands for its shortest decimal: 0.1 days is 02:24, with no stray microseconds.
  const date = scale?.textOf(typeof value === "bigint" || dtype === "bool" ? value : Number(exact));
  if (scale && date) return { brief: step * scale.days >= 1 ? date.split(" ")[0] : date, full: date };
  const full = units ? `${exact} ${visible(units)}` : exact;
  if (typeof value === "bigint" || Number.isInteger(value) || !Number.isFinite(value))
    return { brief: exact, full };
  const magnitudeOf = (number: number): number => Math.floor(Math.log10(Math.abs(number)));
  const digits = step > 0 && step < Infinity ? magnitudeOf(value) - magnitudeOf(step) + 3 : 6;
  const rounded = digits < 1 ? "0" : String(Number(value.toPrecision(Math.min(digits, 17))));
  return { brief: rounded.length + 1 < exact.length ? rounded : exact, full };
}
