// Changing which elements a tensor views, as the graph sees it.
import { areEqual } from "../layout/shape.ts";
import { autogradMetaOf, become, deviceOf, setAutogradMeta, type Tensor } from "../tensor.ts";
import { AutogradMeta } from "./graph.ts";
import { recording } from "./mode.ts";
import { edgeOf, makeLeaf, setEdge } from "./recording.ts";
import { tracksWrites } from "./writes.ts";

export function checkRepointable(tensor: Tensor): void {
  const edge = edgeOf(tensor);
  if (edge && (recording || edge.node))
    throw new Error("cannot change the storage or size of a tracked tensor, bar a leaf inside torch.noGrad");
}

/** Makes a tensor a view that has nothing to do with its past. */
export function repoint(tensor: Tensor, other: Tensor): Tensor {
  checkRepointable(tensor);
  const edge = edgeOf(tensor);
  const { grad, watch, leafEdge } = autogradMetaOf(tensor) ?? {};
  const keepsKind =
    tensor.dtype === other.dtype &&
    deviceOf(tensor) === deviceOf(other) &&
    areEqual(tensor.sizes, other.sizes);
  become(tensor, other);
  if (edge && keepsKind) return tensor;
  Object.assign(setAutogradMeta(tensor, new AutogradMeta()), {
    watch,
    leafEdge,
    grad: keepsKind ? grad : undefined,
  });
  if (edge) makeLeaf(tensor);
  return tensor;
}

/** Makes a tensor the same as a view that shows each of its elements once. */
export function becomeOwnView(tensor: Tensor, view: Tensor): Tensor {
  if (!edgeOf(tensor)) return become(tensor, view);
  if (!tracksWrites(tensor)) return repoint(tensor, view);
  setEdge(tensor, edgeOf(view));
  return become(tensor, view);
}
