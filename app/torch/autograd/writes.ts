// Writes in place, as the graph sees them. A write is a node from the old value of the view's base to a new value.
// Other views of that base notice its new edge when they are next used.
import { fillWith, transferInto } from "../elements/copy.ts";
import { areEqual } from "../layout/shape.ts";
import { isSameView } from "../layout/strides.ts";
import { Tensor, autogradMetaOf } from "../tensor.ts";
import type { Operand } from "../types/promotion.ts";
import { Region, Node } from "./graph.ts";
import { canTrack, edgeFrom, edgeOf, followBase, isTracking, setEdge } from "./recording.ts";

function baseOf(tensor: Tensor): Tensor {
  const base = autogradMetaOf(tensor)?.base;
  return base?.memory === tensor.memory ? base : tensor;
}

/** Whether this tensor, or the one that it is a view of, is tracked. */
export function isInGraph(tensor: Tensor): boolean {
  return isTracking() && edgeOf(baseOf(tensor)) !== undefined;
}

/** Whether a write to this tensor must be recorded, whatever is written. It throws if there may be none. */
export function tracksWrites(target: Tensor): boolean {
  if (!isTracking()) return false;
  const base = baseOf(target);
  const edge = edgeOf(base);
  if (!edge) return false;
  if (!edge.node) {
    throw new Error(
      `cannot change ${base === target ? "" : "a view of "}a leaf that requires gradients in place; ` +
        "do it inside torch.noGrad(() => …), or work on a clone()",
    );
  }
  // A view that was made under noGrad still holds tracked values.
  if (!edgeOf(target)) followBase(target);
  return true;
}

/** Broadcasts, converts, and crosses devices. `isUpdate` says that the source was computed from the target, and so leads back to it. */
export function overwrite(target: Tensor, source: Operand, isUpdate = false): Tensor {
  const wasTracked = tracksWrites(target);
  const from = isTracking() ? edgeOf(source) : undefined;
  if (source instanceof Tensor) transferInto(target, source);
  else fillWith(target, source);
  if ((!wasTracked && !from) || !canTrack(target)) return target;

  const base = baseOf(target);
  // `x[i] += y` has updated the view already when it assigns it.
  if (source instanceof Tensor && isSameView(source, target) && from && baseOf(source) === base)
    return target;
  if (from && base === target && (isUpdate || !wasTracked)) {
    const fits = from.dtype === target.dtype && areEqual(from.sizes, target.sizes);
    setEdge(
      base,
      isUpdate && fits ? from : edgeFrom(new Node("copy_", [from]), base, (gradient) => [gradient]),
    );
    return target;
  }
  setEdge(base, edgeFrom(new Node("copy_", [edgeOf(base), from]), base, new Region("write", target, base)));
  return target;
}
