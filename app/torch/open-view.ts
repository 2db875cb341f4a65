import { Failure } from "../protocol/failure.ts";
import { fitsIn } from "../protocol/view-geometry.ts";
import type { ViewMetadata } from "../protocol/view.ts";
import { storageBytes } from "./inspect.ts";
import { Memory } from "./native/memory.ts";
import { Tensor } from "./tensor.ts";

/** Refuses before any work is done. The addon checks again at each use, since a cell may resize the storage. */
export function checkView(view: ViewMetadata): void {
  const bytes = storageBytes(view.storageId);
  if (bytes === undefined) throw new Failure("STORAGE_GONE", "This tensor is no longer in memory.");
  if (!fitsIn(view, bytes)) throw new RangeError("This view reaches outside its storage.");
}

/** A tensor over a published storage, which it keeps alive. */
export function openView(view: ViewMetadata): Tensor {
  checkView(view);
  const { storageId, dtype, offset, shape, strides } = view;
  return new Tensor(Memory.open(storageId), dtype, offset, shape, strides);
}
