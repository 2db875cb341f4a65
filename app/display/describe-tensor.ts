import type { DescribedTensor, ShownVersion } from "../protocol/kernel.ts";
import { edgeOf } from "../torch/autograd/recording.ts";
import { ATTRIBUTES, labelOwnerOf, objectAt } from "../torch/labels.ts";
import { detached, type Tensor } from "../torch/tensor.ts";
import { describeLabels } from "./describe-labels.ts";
import { watchOf } from "./gradient-watch.ts";

/** Holds a tensor's elements and its coordinates, without its graph. */
export function retained(tensor: Tensor): unknown {
  const attributes = objectAt(labelOwnerOf(tensor), ATTRIBUTES);
  return attributes ? [detached(tensor), attributes] : detached(tensor);
}

/** A view keeps no elements alive, so the caller must keep `retained(tensor)`. */
export function describeTensor(tensor: Tensor): DescribedTensor {
  const view = tensor.cdata;
  const labels = describeLabels(tensor, (coordinates) => coordinates.cdata);
  const id = watchOf(tensor)?.id;
  return {
    view,
    ...(labels && { labels }),
    ...(id && { tracking: { id, gradFn: edgeOf(tensor)?.node?.name } }),
  };
}

/** By this the window tells that a tensor on show has since been written to. */
export function shownVersionOf(tensor: Tensor): ShownVersion {
  const { memory, sizes, strides } = tensor;
  const distinctElements = sizes.reduce((count, size, at) => count * (strides[at] === 0 ? 1 : size), 1);
  return {
    version: memory.currentVersion(),
    isPartOfStorage: distinctElements * tensor.elementSize() < memory.bytes,
  };
}
