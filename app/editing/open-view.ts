import type { ViewMetadata } from "../protocol/view.ts";
import { storageVersion } from "../torch/inspect.ts";
import { Memory } from "../torch/native/memory.ts";
import { Tensor } from "../torch/tensor.ts";

/** A tensor over a published storage, which it keeps alive. The addon checks its bounds at each use. */
export function openView({ storageId, dtype, offset, shape, strides }: ViewMetadata): Tensor {
  if (storageVersion(storageId) === undefined) throw new Error("This tensor is no longer in memory.");
  return new Tensor(Memory.open(storageId), dtype, offset, shape, strides);
}
