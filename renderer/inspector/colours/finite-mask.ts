// Attention is often masked with the lowest number of its type. A colour range that reached it would show nothing else.
import type { DType } from "../../../app/protocol/dtype.ts";
import type { Histogram, Statistics } from "../../../app/protocol/scans.ts";

/** A little above each type's lowest, since a score may have been added to that. */
const MASKED_BELOW: Partial<Record<DType, number>> = {
  float16: -65_000,
  bfloat16: -3.38e38,
  float32: -3.38e38,
  float64: -1.79e308,
};

/** The edges of a histogram that has the mask below it, if there is one. */
export function maskEdges(dtype: DType, statistics: Statistics | undefined): number[] | undefined {
  const limit = MASKED_BELOW[dtype];
  return limit && statistics?.min && statistics.min.value < limit ? [limit, 0] : undefined;
}

/** The percentiles at the ends of a range that leaves out any mask, and then `share` at each end. Undefined for all. */
export function rangeFractions(share: number, mask: Histogram | undefined): number[] | undefined {
  const rest = mask ? mask.counts[0] + mask.above : 0;
  if (!mask?.below || rest < 2) return share > 0 ? [share, 1 - share] : undefined;
  // A percentile lies between two elements, and rounding must not make the last masked one of them.
  const start = (mask.below + 0.001) / (mask.below + rest - 1);
  return [start + share * (1 - start), 1 - share * (1 - start)];
}
