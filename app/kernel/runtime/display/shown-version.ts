import type { ShownVersion } from "../../../protocol/kernel.ts";
import type { Tensor } from "../../../torch/tensor.ts";

/** By this the window tells that a tensor on show has since been written to. */
export function shownVersionOf(tensor: Tensor): ShownVersion {
  const { memory, sizes, strides } = tensor;
  const distinctElements = sizes.reduce((count, size, at) => count * (strides[at] === 0 ? 1 : size), 1);
  return {
    version: memory.currentVersion(),
    isPartOfStorage: distinctElements * tensor.elementSize() < memory.bytes,
  };
}
