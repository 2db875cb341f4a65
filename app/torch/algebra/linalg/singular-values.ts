import type { Backward } from "../../autograd/graph.ts";
import { differentiable, isTracked, save } from "../../autograd/recording.ts";
import type { Results } from "../../declaration/delivery.ts";
import { operation } from "../../declaration/operation.ts";
import { flag, optional } from "../../declaration/parameters.ts";
import { copyInto } from "../../elements/copy.ts";
import { entry } from "../../native/entry.ts";
import { square, sub } from "../../operations/arithmetic.ts";
import { diagEmbed } from "../../operations/diagonals.ts";
import { div, reciprocal } from "../../operations/division.ts";
import { any } from "../../operations/logic.ts";
import { narrow } from "../../operations/views.ts";
import { allocate, deviceOf, type Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import { chain, gaps, scaledColumns, skew, total } from "../support/derivatives.ts";
import { allocateMatrices, didNotConverge, lapack, workingCopy } from "../support/lapack.ts";
import {
  A,
  batchOf,
  floatingTypesOf,
  identities,
  resultsAs,
  sidesOf,
  transposed,
} from "../support/matrices.ts";

const svdRoutine = lapack(
  entry("svd", "Tensor! matrices, Tensor! values, Tensor! left, Tensor! right"),
  didNotConverge,
);

function decompose(matrices: Tensor, vectors: "none" | "some" | "all"): Results<["U", "S", "Vh"]> {
  const [rows, columns] = sidesOf(matrices);
  const count = Math.min(rows, columns);
  const [leftCount, rightCount] = { none: [0, 0], some: [count, count], all: [rows, columns] }[vectors];
  const { dtype, working } = floatingTypesOf(matrices);
  const batch = batchOf(matrices);
  const left = allocateMatrices(batch, [rows, leftCount], working, deviceOf(matrices));
  const right = allocateMatrices(batch, [rightCount, columns], working, deviceOf(matrices));
  const values = allocate([...batch, count], working, deviceOf(matrices));
  svdRoutine(workingCopy(matrices, working), values, left, right);
  if (count === 0 && vectors === "all") {
    copyInto(left, identities(batch, rows, working, deviceOf(matrices)));
    copyInto(right, identities(batch, columns, working, deviceOf(matrices)));
  }
  return resultsAs(dtype, ["U", "S", "Vh"], [left, values, right]);
}

/** The first columns of a gradient. Any others belong to vectors that the matrices do not determine. */
function determinedPart(gradient: Tensor, count: number): Tensor {
  if (!any(narrow(gradient, -1, count, gradient.size(-1) - count))) return narrow(gradient, -1, 0, count);
  throw new RangeError("the extra vectors of full matrices have no derivative; pass { fullMatrices: false }");
}

function svdBackward(allLeft: Tensor, values: Tensor, allRight: Tensor): Backward {
  return (forAllLeft, forValues, forAllRight) => {
    const count = values.size(-1);
    const [left, right] = [allLeft, transposed(allRight)].map((vectors) => narrow(vectors, -1, 0, count));
    const forLeft = forAllLeft && determinedPart(forAllLeft, count);
    const forRight = forAllRight && determinedPart(transposed(forAllRight), count);
    // The gradient has one term for rotations of the singular vectors within their span, and one for moves of the
    // longer side's vectors out of it.
    const turning = (vectors: Tensor, gradient: Tensor): Tensor =>
      scaledColumns(div(skew(matmul(transposed(vectors), gradient)), gaps(square(values))), values);
    const leaving = (vectors: Tensor, gradient: Tensor, others: Tensor): Tensor => {
      const outside = sub(gradient, matmul(vectors, matmul(transposed(vectors), gradient)));
      return matmul(scaledColumns(outside, reciprocal(values)), transposed(others));
    };
    const inner = total(
      forValues && diagEmbed(forValues),
      forLeft && turning(left, forLeft),
      forRight && transposed(turning(right, forRight)),
    );
    return [
      total(
        chain(left, inner, transposed(right)),
        forLeft && left.size(-2) > count ? leaving(left, forLeft, right) : undefined,
        forRight && right.size(-2) > count ? transposed(leaving(right, forRight, left)) : undefined,
      ),
    ];
  };
}

/**
 * `[U, S, Vh]`, the singular value decomposition `A = U @ diag(S) @ Vh`, with `S` descending. `U` and `Vh` are
 * square, or without `fullMatrices`, have one vector for each value.
 * @example torch.linalg.svd(torch.tensor([[0, 2], [3, 0]])).S // [3, 2]
 * @example torch.linalg.svd(torch.ones(5, 2), { fullMatrices: false }).U.shape // [5, 2]
 */
export const svd = operation("linalg.svd", {
  parameters: [A, optional(flag("fullMatrices"), true)],
  run: (matrices, full): Results<["U", "S", "Vh"]> =>
    differentiable(
      "linalg.svd",
      [matrices],
      () => decompose(matrices, full ? "all" : "some"),
      ([left, values, right]) => svdBackward(save(left), save(values), save(right)),
    ),
});

/**
 * The singular values of each matrix, descending.
 * @example torch.linalg.svdvals(torch.tensor([[0, 2], [3, 0]])) // [3, 2]
 */
export const svdvals = operation("linalg.svdvals", {
  parameters: [A],
  run: (matrices): Tensor => (isTracked(matrices) ? svd(matrices, false) : decompose(matrices, "none")).S,
});
