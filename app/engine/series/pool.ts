// The figures of several tensors, as if they were one.
import type { Statistics } from "../../protocol/scans.ts";
import type { StepStatistics } from "../../protocol/series.ts";

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Euclidean, and without overflow. */
const normOf = (values: readonly number[]): number =>
  values.reduce((norm, value) => Math.hypot(norm, value), 0);

export function pooledStatistics(all: readonly Statistics[]): StepStatistics {
  const parts = all
    .filter(({ mean }) => mean !== null)
    .map((part) => ({
      count: part.count - part.nanCount - part.positiveInfinityCount - part.negativeInfinityCount,
      min: part.min!.value,
      max: part.max!.value,
      mean: part.mean!,
      deviation: part.deviation ?? 0,
    }));
  const count = sum(parts.map((part) => part.count));
  const mean = sum(parts.map((part) => part.mean * (part.count / count)));
  /** The root of the sum of the squared distances from `centre`, over `divisor`. */
  const spread = (centre: number, divisor: number): number =>
    normOf(
      parts.flatMap((part) => [
        part.deviation * Math.sqrt((part.count - 1) / divisor),
        (part.mean - centre) * Math.sqrt(part.count / divisor),
      ]),
    );
  const isEmpty = count === 0;
  return {
    min: isEmpty ? null : parts.map(({ min }) => min).reduce((a, b) => (b < a ? b : a)),
    max: isEmpty ? null : parts.map(({ max }) => max).reduce((a, b) => (b > a ? b : a)),
    mean: isEmpty ? null : mean,
    std: count < 2 ? null : spread(mean, count - 1),
    norm: isEmpty ? null : spread(0, 1),
    zeros: sum(all.map((part) => part.zeroCount)),
    nan: sum(all.map((part) => part.nanCount)),
    positiveInfinity: sum(all.map((part) => part.positiveInfinityCount)),
    negativeInfinity: sum(all.map((part) => part.negativeInfinityCount)),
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
