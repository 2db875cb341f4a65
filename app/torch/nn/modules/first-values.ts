// What the built-in layers' parameters and buffers start as.
import type { Device } from "../../../protocol/device.ts";
import type { DType } from "../../../protocol/dtype.ts";
import type { Sizes } from "../../layout/shape.ts";
import type { PublicTensor } from "../../methods.ts";
import { allocate } from "../../tensor.ts";
import { defaultFloatingType, noteChosenType } from "../../types/default-type.ts";
import { Parameter } from "./parameter.ts";

export function zerosOf(sizes: Sizes, dtype: DType | null, device: Device = "cpu"): PublicTensor {
  const zeros = allocate(sizes, dtype ?? defaultFloatingType(), device, true);
  if (dtype) noteChosenType(zeros);
  return zeros as PublicTensor;
}

export function parameterOf(sizes: Sizes, dtype: DType | null): PublicTensor {
  return Parameter(zerosOf(sizes, dtype));
}

/** PyTorch's start for linear maps and convolutions: uniform within one over the root of the inputs to each output. */
export function resetAffine({ weight, bias }: { weight: PublicTensor; bias: PublicTensor | null }): void {
  const fanIn = weight.sizes.slice(1).reduce((product, size) => product * size, 1);
  const bound = fanIn > 0 ? 1 / Math.sqrt(fanIn) : 0;
  weight.uniform_(-bound, bound);
  bias?.uniform_(-bound, bound);
}
