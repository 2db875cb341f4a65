import { textOn } from "../../../app/drawing/ticks.ts";
import { largestMagnitude, type ValueAxis, valueAxis } from "../../../app/drawing/value-axis.ts";
import { type DType, isInteger } from "../../../app/protocol/dtype.ts";
import { briefText } from "../../../app/text/numbers.ts";

const BINS = 64;

/** True for whole numbers that are small enough for float64 to hold the halves between them. */
export function isWholeOn(axis: ValueAxis, dtype: DType): boolean {
  return (isInteger(dtype) || dtype === "bool") && largestMagnitude(axis) < 2 ** 50;
}

/**
 * Rising edges, evenly spaced along an axis. Whole numbers get bins of a whole width, centred on them, since other bins
 * would hold uneven numbers of them and their bars would alternate in height.
 */
export function edgesOf(axis: ValueAxis, dtype: DType): number[] {
  const [low, high] = [Math.ceil(axis.low), Math.floor(axis.high)];
  if (isWholeOn(axis, dtype) && low <= high && axis.kind === "linear") {
    const width = Math.ceil((high - low + 1) / BINS);
    const length = Math.ceil((high - low + 1) / width) + 1;
    return Array.from({ length }, (_, edge) => low - 0.5 + edge * width);
  }
  if (axis.low === axis.high) {
    const margin = Math.abs(axis.low) / 2 || 0.5;
    const top = Math.min(axis.high + margin, Number.MAX_VALUE);
    return [Math.max(axis.low - margin, -Number.MAX_VALUE), top];
  }
  return [...new Set(Array.from({ length: BINS + 1 }, (_, edge) => axis.valueAt(edge / BINS)))];
}

/** The axis that runs from the first edge to the last. */
export function axisOver(edges: readonly number[], { kind, linearWithin }: ValueAxis): ValueAxis {
  return valueAxis(
    { low: edges[0], high: edges.at(-1)! },
    edges[0] > 0 || kind !== "log" ? kind : "linear",
    linearWithin,
  );
}

/** The values that lie between two edges, in words. */
export function intervalText(axis: ValueAxis, dtype: DType, from: number, to: number): string {
  if (!isWholeOn(axis, dtype)) return `${textOn(axis, from)} to ${textOn(axis, to)}`;
  const [first, last] = [Math.ceil(from), to === axis.high ? Math.floor(to) : Math.ceil(to) - 1];
  if (first > last) return "no whole number";
  if (dtype === "bool" && first === last) return String(first === 1);
  return first === last ? briefText(first) : `${briefText(first)} to ${briefText(last)}`;
}
