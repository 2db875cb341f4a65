import { types } from "node:util";
import type { DescribedTensor, ShownVersion } from "../protocol/kernel.ts";
import { edgeOf } from "../torch/autograd/recording.ts";
import { ownValue } from "../torch/members.ts";
import type { Tensor } from "../torch/tensor.ts";
import { watchOf } from "./gradient-watch.ts";

/** A view keeps no elements alive, so the caller must keep `detached(tensor)`, which holds them without the graph. */
export function describeTensor(tensor: Tensor): DescribedTensor {
  const view = tensor.cdata;
  const columns = ownValue(tensor, "columns");
  // A tensor can change shape in place after it is loaded.
  const fits = !types.isProxy(columns) && Array.isArray(columns) && columns.length === view.shape.at(-1);
  const id = watchOf(tensor)?.id;
  return {
    view,
    ...(fits && columns.every((name) => typeof name === "string") && { columns: [...columns] }),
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
