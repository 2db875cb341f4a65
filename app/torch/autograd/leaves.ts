import { describe, type Tensor } from "../tensor.ts";
import { computeType } from "../types/promotion.ts";
import type { Edge } from "./graph.ts";
import { recordsOutsideScopes } from "./mode.ts";
import { edgeOf, makeLeaf, setEdge } from "./recording.ts";

export function setRequiresGrad(tensor: Tensor, wanted: unknown): Tensor {
  if (typeof wanted !== "boolean") throw new TypeError(`expected true or false, but got ${describe(wanted)}`);
  const edge = edgeOf(tensor);
  if (wanted === (edge !== undefined)) return tensor;
  if (edge?.node) throw new Error("only a leaf can stop requiring gradients; use detach()");
  if (edge) {
    setEdge(tensor, undefined);
    return tensor;
  }
  if (computeType(tensor.dtype) !== "float32" && tensor.dtype !== "float64")
    throw new TypeError(
      `only float16, bfloat16, float32 and float64 have gradients, but got ${describe(tensor)}`,
    );
  // A value of the user's own under this name would hide the gradient.
  Reflect.deleteProperty(tensor, "grad");
  makeLeaf(tensor);
  return tensor;
}

/** `role` is how the error speaks of a tensor that is not tracked. */
export function trackedEdge(value: Tensor, role: string): Edge {
  const edge = edgeOf(value);
  if (edge) return edge;
  const advice = recordsOutsideScopes()
    ? "Call requiresGrad_() on what it is computed from, and compute it outside torch.noGrad"
    : "Recording is off: call torch.setGradEnabled(true), and compute it again";
  throw new Error(`${role}, ${describe(value)}, is not tracked. ${advice}`);
}
