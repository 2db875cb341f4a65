// Arrow's fixed-shape tensors, each of which is stored as one flat list.
import { elementCount } from "../../protocol/view-geometry.ts";
import { contiguousStrides } from "../../torch/layout/shape.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { withLabels } from "../labels.ts";
import type { ArrowField } from "./arrow-schema.ts";
import { objectIn } from "./json.ts";

const isCounts = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((item) => Number.isSafeInteger(item) && item >= 0);

/** Gives the last dimension the shape that the field declares, if any. */
export function asDeclaredTensors(values: Tensor, arrow: ArrowField | undefined): Tensor {
  const metadata = new Map(arrow?.metadata);
  if (metadata.get("ARROW:extension:name") !== "arrow.fixed_shape_tensor" || values.ndim < 2) return values;
  const { shape, permutation, dim_names: names } = objectIn(metadata.get("ARROW:extension:metadata"));
  if (!isCounts(shape) || elementCount(shape) !== values.sizes.at(-1))
    throw new Error("its tensors' declared shape does not suit its lists");
  const order = permutation ?? [...shape.keys()];
  if (!isCounts(order) || order.toSorted((a, b) => a - b).join() !== [...shape.keys()].join())
    throw new Error("its tensors' declared order of dimensions is not valid");
  const strides = contiguousStrides(shape);
  const outer = values.sizes.slice(0, -1);
  const tensors = viewOf(
    values,
    [...outer, ...order.map((dim) => shape[dim])],
    [...values.strides.slice(0, -1), ...order.map((dim) => strides[dim])],
  );
  if (!Array.isArray(names) || !order.every((dim) => typeof names[dim] === "string")) return tensors;
  return withLabels(tensors, {
    dimensions: [
      ...outer.map((_, dim) => (dim === 0 ? "row" : null)),
      ...order.map((dim) => names[dim] as string),
    ],
  });
}
