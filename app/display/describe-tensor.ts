import { types } from "node:util";
import type { DescribedTensor } from "../protocol/kernel.ts";
import { edgeOf } from "../torch/autograd/recording.ts";
import { ownValue } from "../torch/members.ts";
import type { Tensor } from "../torch/tensor.ts";
import { watchOf } from "./gradient-watch.ts";

/** The caller must keep the elements alive, since a view is only a description: by `detached`, which holds no graph. */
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
