import { ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { viewOf, type Tensor } from "../tensor.ts";
import { areEqual, contiguousStrides, shapeText, type Sizes } from "./shape.ts";

/** Where a view's elements lie, in whichever storage. */
export interface Geometry {
  readonly offset: number;
  readonly sizes: Sizes;
  readonly strides: Sizes;
}

/** Unlike a tensor, this keeps no storage alive, and never changes. */
export function geometryOf({ offset, sizes, strides }: Geometry): Geometry {
  return { offset, sizes, strides };
}

/** Whether the strides are just those that a new tensor of this shape would have, even along a dimension of size 1. */
export function hasPlainStrides({ sizes, strides }: Geometry): boolean {
  for (let dim = sizes.length - 1, step = 1; dim >= 0; step *= sizes[dim--])
    if (strides[dim] !== step) return false;
  return true;
}

/** False only when it is certain that no element is shown twice. */
export function mayRepeat({ sizes, strides }: Geometry): boolean {
  const steps = strides.map(Math.abs);
  // Each step must clear all that the shorter ones reach.
  const reach = (dim: number): number =>
    steps.reduce(
      (total, step, other) =>
        other !== dim && step <= steps[dim] ? total + step * (sizes[other] - 1) : total,
      0,
    );
  return !sizes.includes(0) && sizes.some((size, dim) => size > 1 && steps[dim] <= reach(dim));
}

/** The lowest and highest positions in its storage that a view with elements touches. */
export function extentOf(offset: number, sizes: Sizes, strides: Sizes): [number, number] {
  let lowest = offset;
  let highest = offset;
  for (let dim = 0; dim < sizes.length; dim++) {
    const reach = strides[dim] * (sizes[dim] - 1);
    if (reach < 0) lowest += reach;
    else highest += reach;
  }
  return [lowest, highest];
}

export function isSameView(a: Tensor, b: Tensor): boolean {
  return (
    a.memory.isSameAs(b.memory) &&
    a.dtype === b.dtype &&
    a.offset === b.offset &&
    areEqual(a.sizes, b.sizes) &&
    areEqual(a.strides, b.strides)
  );
}

/** False only when the two are certain to have no byte in common. */
export function mayOverlap(a: Tensor, b: Tensor): boolean {
  if (!a.memory.isSameAs(b.memory) || a.numel() === 0 || b.numel() === 0) return false;
  const [first, second] = [a, b].map(({ offset, sizes, strides, dtype }) => {
    const [lowest, highest] = extentOf(offset, sizes, strides);
    return { start: lowest * ELEMENT_BYTES[dtype], end: (highest + 1) * ELEMENT_BYTES[dtype] };
  });
  return first.start < second.end && second.start < first.end;
}

/** A view in which each expanded dimension has size 1 again. */
export function withoutRepeats(tensor: Tensor): Tensor {
  const { sizes, strides } = tensor;
  return viewOf(
    tensor,
    sizes.map((size, dim) => (strides[dim] === 0 ? Math.min(size, 1) : size)),
    strides,
  );
}

export function checkWritable({ sizes, strides, memory }: Tensor): void {
  for (let dim = 0; dim < sizes.length; dim++) {
    if (strides[dim] !== 0 || sizes[dim] <= 1 || elementCount(sizes) === 0) continue;
    throw new RangeError(
      `cannot write to an expanded view, whose elements share memory (shape ${shapeText(sizes)}, ` +
        `strides ${shapeText(strides)}); clone() it first`,
    );
  }
  // A GPU's threads would race for the shared elements.
  if (memory.device === "cpu" || !mayRepeat({ sizes, strides, offset: 0 })) return;
  throw new RangeError(
    `cannot write on a GPU to a view whose elements may share memory (shape ${shapeText(sizes)}, strides ${shapeText(strides)}); clone() it first`,
  );
}

/** The strides that show a tensor's elements, in row-major order, in another shape, if there are any. */
export function stridesForShape({ sizes, strides }: Tensor, shape: Sizes): Sizes | undefined {
  if (elementCount(sizes) <= 1) return contiguousStrides(shape);
  const result = shape.slice();
  // Walking back from the fastest dimension, `left` evenly spaced elements remain to be handed out.
  let source = sizes.length - 1;
  let left = 1;
  let stride = 1;
  for (let dim = shape.length - 1; dim >= 0; dim--) {
    while (left % shape[dim] !== 0) {
      if (sizes[source] > 1) {
        if (left === 1) stride = strides[source];
        else if (strides[source] !== stride * left) return undefined;
        left *= sizes[source];
      }
      source--;
    }
    result[dim] = stride;
    stride *= shape[dim];
    left /= shape[dim];
  }
  return result;
}
