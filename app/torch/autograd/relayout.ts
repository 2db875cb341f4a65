// Changing which elements a tensor views, as the graph sees it.
import { elementCount } from "../../protocol/view-geometry.ts";
import { moveLabels } from "../labels.ts";
import { areEqual, checkSizes, contiguousStrides, type Sizes } from "../layout/shape.ts";
import { autogradMetaOf, become, deviceOf, setAutogradMeta, type Tensor, viewOf } from "../tensor.ts";
import { AutogradMeta } from "./graph.ts";
import { recording } from "./mode.ts";
import { edgeOf, makeLeaf, setEdge } from "./recording.ts";
import { tracksWrites } from "./writes.ts";

function relayOut(tensor: Tensor, next: Tensor): Tensor {
  moveLabels(tensor, next);
  return become(tensor, next);
}

export function checkRepointable(tensor: Tensor): void {
  const edge = edgeOf(tensor);
  if (edge && (recording || edge.node))
    throw new Error("cannot change the storage or size of a tracked tensor, bar a leaf inside torch.noGrad");
}

/** Points a tensor at other elements, and drops its history in the graph. */
export function repoint(tensor: Tensor, other: Tensor): Tensor {
  checkRepointable(tensor);
  const edge = edgeOf(tensor);
  const { grad, watch, leafEdge } = autogradMetaOf(tensor) ?? {};
  const keepsKind =
    tensor.dtype === other.dtype &&
    deviceOf(tensor) === deviceOf(other) &&
    areEqual(tensor.sizes, other.sizes);
  relayOut(tensor, other);
  if (edge && keepsKind) return tensor;
  Object.assign(setAutogradMeta(tensor, new AutogradMeta()), {
    watch,
    leafEdge,
    grad: keepsKind ? grad : undefined,
  });
  if (edge) makeLeaf(tensor);
  return tensor;
}

/** Gives a tensor the layout of a view of itself that shows each element once, as `transpose_` does. */
export function becomeOwnView(tensor: Tensor, view: Tensor): Tensor {
  if (!edgeOf(tensor)) return relayOut(tensor, view);
  if (!tracksWrites(tensor)) return repoint(tensor, view);
  setEdge(tensor, edgeOf(view));
  return relayOut(tensor, view);
}

/** Makes the tensor a contiguous one of that shape, from the same offset, growing its storage if need be. */
export function resizeTo(tensor: Tensor, sizes: Sizes): Tensor {
  if (areEqual(tensor.sizes, sizes)) return tensor;
  checkSizes(sizes);
  const bytes = (tensor.offset + elementCount(sizes)) * tensor.elementSize();
  checkRepointable(tensor);
  if (elementCount(sizes) > 0 && bytes > tensor.memory.bytes) tensor.memory.resize(bytes);
  return repoint(tensor, viewOf(tensor, sizes, contiguousStrides(sizes)));
}
