import { type DType, isComplex } from "../../../app/protocol/dtype.ts";
import type { TileValues } from "../../../app/protocol/tiles.ts";
import type { Extremes } from "../../../app/text/columns.ts";

export interface Tint {
  readonly tone: "positive" | "negative" | "zero" | "nan" | "infinite";
  /** From 0 to 1. */
  readonly strength: number;
}

function strengthOf(value: number, min: number, max: number): number {
  if (min === max) return 0;
  if (min < 0 && max > 0) return Math.abs(value) / Math.max(-min, max);
  return max > 0 ? (value - min) / (max - min) : (max - value) / (max - min);
}

/** Warm above zero and cool below, stronger with the distance from the end of the range that is nearest zero. */
export function tintOf(values: TileValues, index: number, dtype: DType, range: Extremes | undefined): Tint {
  const value = isComplex(dtype)
    ? Math.hypot(Number(values[2 * index]), Number(values[2 * index + 1]))
    : Number(values[index]);
  if (Number.isNaN(value)) return { tone: "nan", strength: 1 };
  if (!Number.isFinite(value)) return { tone: "infinite", strength: 1 };
  if (value === 0) return { tone: "zero", strength: 0 };
  // A tile can be newer than the range, and so lie outside it.
  const strength = range ? strengthOf(value, Number(range.min), Number(range.max)) : 0;
  return { tone: value < 0 ? "negative" : "positive", strength: Math.min(1, Math.max(0, strength)) };
}
