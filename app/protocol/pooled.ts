import type { Statistics } from "./scans.ts";

/** The statistics of one tensor or of several. */
export type Figures = Omit<Statistics, "smallestMagnitude">;

const finiteIn = (found: Figures): number =>
  found.count - found.nanCount - found.positiveInfinityCount - found.negativeInfinityCount;

/** The Euclidean norm of the finite elements, or null when there are none. */
export function normOf(found: Figures): number | null {
  const [{ mean, deviation }, count] = [found, finiteIn(found)];
  return mean === null ? null : Math.hypot((deviation ?? 0) * Math.sqrt(count - 1), mean * Math.sqrt(count));
}

/** The figures of the tensors' elements taken together. An extreme is that of the first tensor that holds it. */
export function pooled(parts: readonly Figures[]): Figures {
  const total = (of: (part: Figures) => number): number => parts.reduce((sum, part) => sum + of(part), 0);
  let [min, max]: Figures["min"][] = [null, null];
  for (const part of parts) {
    if (part.min && (!min || part.min.value < min.value)) min = part.min;
    if (part.max && (!max || part.max.value > max.value)) max = part.max;
  }
  const finite = total(finiteIn);
  // In units of a power of two near the largest element, no square overflows or vanishes.
  const largest = Math.max(-Number(min?.value ?? 0), Number(max?.value ?? 0));
  const unit = 2 ** Math.min(Math.floor(Math.log2(largest || 1)), 1023);
  const mean = total((part) => finiteIn(part) * ((part.mean ?? 0) / unit)) / finite;
  const squares = total(
    (part) =>
      (finiteIn(part) - 1) * ((part.deviation ?? 0) / unit) ** 2 +
      finiteIn(part) * ((part.mean ?? 0) / unit - mean) ** 2,
  );
  return {
    count: total(({ count }) => count),
    min,
    max,
    mean: finite > 0 ? mean * unit : null,
    deviation: finite > 1 ? Math.sqrt(squares / (finite - 1)) * unit : null,
    zeroCount: total(({ zeroCount }) => zeroCount),
    nanCount: total(({ nanCount }) => nanCount),
    positiveInfinityCount: total(({ positiveInfinityCount }) => positiveInfinityCount),
    negativeInfinityCount: total(({ negativeInfinityCount }) => negativeInfinityCount),
  };
}
