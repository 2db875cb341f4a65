// What the derivatives of reductions have in common.
import { elementCount } from "../../protocol/view-geometry.ts";
import { reducedDims } from "../drivers/reduction.ts";
import { positions, type Sizes } from "../layout/shape.ts";
import { mul } from "../operations/arithmetic.ts";
import { where } from "../operations/ternary.ts";
import { eq, isnan } from "../operations/comparison.ts";
import { fullLike, onesLike } from "../operations/creation.ts";
import { div } from "../operations/division.ts";
import { cat } from "../operations/joining.ts";
import { logicalOr } from "../operations/logic.ts";
import { flip } from "../operations/rearranging.ts";
import { flatten, reshape } from "../operations/reshaping.ts";
import { cumprod } from "../operations/cumulative.ts";
import { sum } from "../operations/sums.ts";
import { movedim, narrow } from "../operations/views.ts";
import type { Tensor } from "../tensor.ts";

/** A reduction's result, or its gradient, with a size of 1 for each dimension of the input that was reduced. */
export function unreduced(reduced: Tensor, sizes: Sizes, dims: Sizes | null): Tensor {
  const gone = reducedDims({ ndim: sizes.length }, dims);
  return reshape(
    reduced,
    sizes.map((size, dim) => (gone.includes(dim) ? 1 : size)),
  );
}

/** How many elements go into each result. */
export function reducedCount(sizes: Sizes, dims: Sizes | null): number {
  return elementCount(reducedDims({ ndim: sizes.length }, dims).map((dim) => sizes[dim]));
}

/** Divides the gradient evenly among the elements that equal the result. */
export function sharedAmongTies(gradient: Tensor, input: Tensor, result: Tensor, dims: Sizes | null): Tensor {
  const ties = logicalOr(eq(input, unreduced(result, input.sizes, dims)), isnan(input));
  return where(ties, div(unreduced(gradient, input.sizes, dims), sum(ties, dims, true)), 0);
}

/** The elements moved on by some places along a dimension, with `fill` in those left empty. */
export function shifted(input: Tensor, dim: number, places: number, fill: number): Tensor {
  const size = input.size(dim);
  const count = Math.min(Math.abs(places), size);
  const gap = fullLike(narrow(input, dim, 0, count), fill);
  const kept = narrow(input, dim, places > 0 ? 0 : count, size - count);
  return cat(places > 0 ? [gap, kept] : [kept, gap], dim);
}

/** For each element, the product of the others that it is reduced with. Nothing is divided, so zeros do no harm. */
export function productsOfOthers(input: Tensor, dims: Sizes | null): Tensor {
  if (input.numel() <= 1) return onesLike(input);
  const reduced = reducedDims(input, dims);
  const last = positions(input.ndim).slice(-reduced.length);
  const moved = movedim(input, reduced, last);
  const rows = flatten(moved, last[0]);
  const before = (values: Tensor): Tensor => cumprod(shifted(values, -1, 1, 1), -1);
  const products = mul(before(rows), flip(before(flip(rows, -1)), -1));
  return movedim(reshape(products, moved.sizes), last, reduced);
}
