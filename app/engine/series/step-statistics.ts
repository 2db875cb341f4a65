import { pooled } from "../../protocol/pooled.ts";
import type { Statistics } from "../../protocol/scans.ts";
import type { StepStatistics } from "../../protocol/series.ts";

export function statisticsOfTensors(all: readonly Statistics[]): StepStatistics {
  const { count, min, max, mean, deviation, ...counts } = pooled(all);
  const finiteCount = count - counts.nanCount - counts.positiveInfinityCount - counts.negativeInfinityCount;
  return {
    min: min && min.value,
    max: max && max.value,
    mean,
    std: deviation,
    norm:
      mean === null
        ? null
        : Math.hypot((deviation ?? 0) * Math.sqrt(finiteCount - 1), mean * Math.sqrt(finiteCount)),
    zeros: counts.zeroCount,
    nan: counts.nanCount,
    positiveInfinity: counts.positiveInfinityCount,
    negativeInfinity: counts.negativeInfinityCount,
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
