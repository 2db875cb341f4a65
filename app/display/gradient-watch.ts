// Follows the gradient of each tracked tensor that the window has been told of. The latest gradient is kept when `grad`
// becomes null, so the inspector does not flicker. Whatever is on show holds detached views, and so no graph.
import { randomUUID } from "node:crypto";
import type { ShownGradient } from "../protocol/kernel.ts";
import type { AutogradMeta } from "../torch/autograd/graph.ts";
import { edgeOf } from "../torch/autograd/recording.ts";
import { type Tensor, detached, autogradMetaOf } from "../torch/tensor.ts";

/** Outputs outlast a restart, and must not find another tensor's gradient under their ids. */
const KERNEL = randomUUID().slice(0, 8);
let count = 0;

/**
 * A training loop leaves `grad` null for most of each step, so this keeps the latest one. It holds neither the tensor
 * nor any graph.
 */
export class GradientWatch {
  readonly id = `${KERNEL}-${++count}`;
  latest: Tensor | undefined;
  #isCleared = false;

  see(grad: Tensor | undefined): void {
    this.#isCleared = !grad;
    if (grad) this.latest = detached(grad);
  }

  describe(): ShownGradient | undefined {
    return this.latest && { view: this.latest.cdata, isCleared: this.#isCleared };
  }
}

/** Undefined for a tensor that is not tracked. */
export function watchOf(tensor: Tensor): GradientWatch | undefined {
  if (!edgeOf(tensor)) return undefined;
  const meta = autogradMetaOf(tensor) as AutogradMeta;
  if (meta.watch) return meta.watch as GradientWatch;
  const watch = (meta.watch = new GradientWatch());
  watch.see(meta.grad);
  return watch;
}

export function watchesOf(tensors: readonly Tensor[]): GradientWatch[] {
  return tensors.flatMap((tensor) => watchOf(tensor) ?? []);
}
