import { areEqual } from "../../layout/shape.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { batchOf, sidesOf } from "./matrices.ts";

/** The number of Householder reflectors, each of which has a column in `reflectors` and a scale in `tau`. */
export function reflectorCount(reflectors: Tensor, tau: Tensor): number {
  const most = Math.min(...sidesOf(reflectors));
  const count = tau.sizes[tau.ndim - 1];
  if (tau.ndim > 0 && count <= most && areEqual(tau.sizes.slice(0, -1), batchOf(reflectors))) return count;
  throw new RangeError(
    `expected tau to hold at most ${most} scales for each matrix of ${describe(reflectors)}, but got ${describe(tau)}`,
  );
}
