import { describe, type Tensor } from "../tensor.ts";
import { computeType } from "../types/promotion.ts";
import { edgeOf, makeLeaf, setEdge } from "./recording.ts";

export function setRequiresGrad(tensor: Tensor, wanted: unknown): Tensor {
  if (typeof wanted !== "boolean") throw new TypeError(`expected true or false, but got ${describe(wanted)}`);
  const edge = edgeOf(tensor);
  if (wanted === (edge !== undefined)) return tensor;
  if (edge?.step) throw new Error("only a leaf can stop requiring gradients; use detach()");
  if (edge) setEdge(tensor, undefined);
  else if (computeType(tensor.dtype) === "float32" || tensor.dtype === "float64") makeLeaf(tensor);
  else
    throw new TypeError(
      `only float16, bfloat16, float32 and float64 have gradients, but got ${describe(tensor)}`,
    );
  return tensor;
}
