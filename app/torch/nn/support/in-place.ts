import { beforeWriting, isTracked } from "../../autograd/recording.ts";
import { tracksWrites } from "../../autograd/writes.ts";
import { deliverInPlace } from "../../declaration/delivery.ts";
import { flag, optional } from "../../declaration/parameters.ts";
import type { Tensor } from "../../tensor.ts";

export const INPLACE = optional(flag("inplace"), false);

/** With `inplace`, the result ends up in the input. `compute` may write straight to the target that it is offered. */
export function perhapsInPlace(
  input: Tensor,
  inplace: boolean,
  compute: (target?: Tensor) => Tensor,
): Tensor {
  if (!inplace) return compute();
  const isRecorded = tracksWrites(input) || isTracked(input);
  return deliverInPlace(input, isRecorded ? beforeWriting(input, compute) : compute(input));
}
