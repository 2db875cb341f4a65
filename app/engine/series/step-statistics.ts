import { normOf, pooled } from "../../protocol/pooled.ts";
import type { Statistics } from "../../protocol/scans.ts";
import type { StepStatistics } from "../../protocol/series.ts";

export function statisticsOfTensors(all: readonly Statistics[]): StepStatistics {
  const found = pooled(all);
  const { min, max, mean, deviation } = found;
  return {
    min: min && min.value,
    max: max && max.value,
    mean,
    std: deviation,
    norm: normOf(found),
    zeros: found.zeroCount,
    nan: found.nanCount,
    positiveInfinity: found.positiveInfinityCount,
    negativeInfinity: found.negativeInfinityCount,
  };
}

export function statisticsOfNumber(value: number): StepStatistics {
  const finite = Number.isFinite(value) ? value : null;
  return {
    min: finite,
    max: finite,
    mean: finite,
    std: null,
    norm: finite && Math.abs(finite),
    zeros: Number(value === 0),
    nan: Number(Number.isNaN(value)),
    positiveInfinity: Number(value === Infinity),
    negativeInfinity: Number(value === -Infinity),
  };
}
