import { isInteger } from "../../../protocol/dtype.ts";
import { results, type Results } from "../../declaration/delivery.ts";
import { FUNCTION, operation } from "../../declaration/operation.ts";
import { REFUSED, flag, kind, optional, tensor } from "../../declaration/parameters.ts";
import { areEqual, shapeText } from "../../layout/shape.ts";
import { add } from "../../operations/arithmetic.ts";
import { to } from "../../operations/conversion.ts";
import { eye } from "../../operations/creation.ts";
import { tril, triu } from "../../operations/diagonals.ts";
import { narrow } from "../../operations/views.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { allocateMatrices, lapack } from "../support/lapack.ts";
import { factorize, solveFactored } from "../support/lu-factors.ts";
import {
  A,
  B,
  batchOf,
  checkEquation,
  floatingTypesOf,
  orderOf,
  resultsAs,
  sidesOf,
} from "../support/matrices.ts";

const permutationRoutine = lapack("luPermutation");

const PIVOT = optional(
  kind<true, true>(
    "true, since rows are always pivoted",
    (argument) => argument === true || REFUSED,
  )("pivot"),
  true,
);

/**
 * `[P, L, U]`, whose product is `A`: a permutation, a lower triangle with ones on its diagonal, and an upper triangle.
 * @example torch.linalg.lu(torch.tensor([[1, 3], [2, 4]])).U // [[2, 4], [0, 1]]
 */
export const lu = operation("linalg.lu", {
  forms: FUNCTION,
  parameters: [A, PIVOT],
  run(matrices): Results<["P", "L", "U"]> {
    const { dtype, working } = floatingTypesOf(matrices);
    const [rows, columns] = sidesOf(matrices);
    const count = Math.min(rows, columns);
    const permutation = allocateMatrices(batchOf(matrices), [rows, rows], working, true);
    const { packed, pivots } = factorize(matrices, working, { allowSingular: true });
    permutationRoutine([permutation, pivots]);
    const lower = add(tril(narrow(packed, -1, 0, count), -1), eye(rows, count, working));
    return resultsAs(dtype, ["P", "L", "U"], [permutation, lower, triu(narrow(packed, -2, 0, count))]);
  },
});

/**
 * `[LU, pivots]`, the compact LU decomposition that `luSolve` takes. As in PyTorch, the pivots count rows from 1.
 * @example torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])).LU // [[2, 4], [0.5, 1]]
 */
export const luFactor = operation("linalg.luFactor", {
  forms: FUNCTION,
  parameters: [A, PIVOT],
  run(matrices): Results<["LU", "pivots"]> {
    const { dtype, working } = floatingTypesOf(matrices);
    const { packed, pivots } = factorize(matrices, working);
    return results(["LU", "pivots"], [to(packed, dtype), pivots]);
  },
});

/**
 * Solves `A * X = B` from the results of `luFactor(A)`, or `X * A = B` unless `left`. `adjoint` transposes `A`.
 * @example torch.linalg.luSolve(...torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])), torch.tensor([[7], [10]])) // [[1], [2]]
 */
export const luSolve = operation("linalg.luSolve", {
  forms: FUNCTION,
  parameters: [
    tensor("LU"),
    tensor("pivots"),
    B,
    optional(flag("left"), true),
    optional(flag("adjoint"), false),
  ],
  run(packed, pivots, sides, left, adjoint): Tensor {
    const shape = [...batchOf(packed), orderOf(packed)];
    if (!isInteger(pivots.dtype)) throw new TypeError(`expected integer pivots, but got ${describe(pivots)}`);
    if (!areEqual(pivots.sizes, shape))
      throw new RangeError(`expected pivots of shape ${shapeText(shape)}, but got ${describe(pivots)}`);
    checkEquation(packed, sides, left);
    const { dtype, working } = floatingTypesOf(packed, sides);
    return to(solveFactored({ packed: to(packed, working), pivots }, sides, left, adjoint), dtype);
  },
});
