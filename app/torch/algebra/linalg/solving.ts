import { FUNCTION, operation } from "../../declaration/operation.ts";
import { flag, optional, whole } from "../../declaration/parameters.ts";
import { computeAs } from "../../drivers/precision.ts";
import { broadcast } from "../../layout/shape.ts";
import { clone, to } from "../../operations/conversion.ts";
import { squeeze, unsqueeze } from "../../operations/reshaping.ts";
import type { Tensor } from "../../tensor.ts";
import { numericType, widened } from "../../types/promotion.ts";
import { matmul } from "../products.ts";
import { isColumnMajor, isSingular, lapack, readable, workingCopy } from "../support/lapack.ts";
import { factorize, solveFactored } from "../support/lu-factors.ts";
import {
  A,
  B,
  batchOf,
  checkEquation,
  floatingTypesOf,
  holdsVectors,
  identities,
  orderOf,
  transposed,
} from "../support/matrices.ts";

const triangularRoutine = lapack("solveTriangular", isSingular);

const LEFT = optional(flag("left"), true);

/**
 * The `X` for which `A * X = B`, or `X * A = B` unless `left`. `A` is square and not singular; `B` holds matrices
 * or vectors.
 * @example torch.linalg.solve(torch.tensor([[2, 1], [1, 3]]), torch.tensor([4, 7])) // [1, 2]
 */
export const solve = operation("linalg.solve", {
  forms: FUNCTION,
  parameters: [A, B, LEFT],
  run(matrices, other, left): Tensor {
    orderOf(matrices);
    const vectors = holdsVectors(matrices, other);
    const added = left ? -1 : -2;
    const sides = vectors ? unsqueeze(other, added) : other;
    checkEquation(matrices, sides, left);
    const { dtype, working } = floatingTypesOf(matrices, sides);
    const solution = to(solveFactored(factorize(matrices, working), sides, left), dtype);
    return vectors ? squeeze(solution, added) : solution;
  },
});

function solveFromLeft(triangles: Tensor, sides: Tensor, upper: boolean, unitriangular: boolean): Tensor {
  const { dtype, working } = floatingTypesOf(triangles, sides);
  const solution = workingCopy(sides, working, broadcast(batchOf(triangles), batchOf(sides)));
  // BLAS reads a row-major triangle where it lies, as the transpose of the opposite one.
  const flipped = !isColumnMajor(triangles);
  const stored = readable(flipped ? transposed(triangles) : triangles, working);
  triangularRoutine([solution, stored], upper !== flipped, flipped, unitriangular);
  return to(solution, dtype);
}

/**
 * Like `solve`, but quicker, reading only the upper or lower triangle of `A`. `unitriangular` takes the diagonal
 * for ones.
 * @example torch.linalg.solveTriangular(torch.tensor([[2, 1], [0, 3]]), torch.tensor([[4], [6]]), { upper: true }) // [[1], [2]]
 */
export const solveTriangular = operation("linalg.solveTriangular", {
  forms: FUNCTION,
  parameters: [A, B, flag("upper"), LEFT, optional(flag("unitriangular"), false)],
  run(triangles, sides, upper, left, unitriangular): Tensor {
    orderOf(triangles);
    checkEquation(triangles, sides, left);
    if (left) return solveFromLeft(triangles, sides, upper, unitriangular);
    return transposed(solveFromLeft(transposed(triangles), transposed(sides), !upper, unitriangular));
  },
});

/**
 * The inverse of each square matrix. To multiply by it, `solve` is quicker and more accurate.
 * @example torch.linalg.inv(torch.tensor([[1, 2], [0, 4]])) // [[1, -0.5], [0, 0.25]]
 */
export const inv = operation("linalg.inv", {
  forms: FUNCTION,
  parameters: [A],
  run(matrices): Tensor {
    const order = orderOf(matrices);
    const { dtype, working } = floatingTypesOf(matrices);
    const factors = factorize(matrices, working);
    return to(solveFactored(factors, identities([], order, working)), dtype);
  },
});

/** For an exponent of at least 1. */
function raised(base: Tensor, exponent: number): Tensor {
  if (exponent === 1) return base;
  const root = raised(base, Math.floor(exponent / 2));
  const square = matmul(root, root);
  return exponent % 2 === 0 ? square : matmul(square, base);
}

/**
 * Each square matrix multiplied by itself `n` times. A negative `n` raises the inverse.
 * @example torch.linalg.matrixPower(torch.tensor([[1, 1], [1, 0]]), 10) // [[89, 55], [55, 34]]
 */
export const matrixPower = operation("linalg.matrixPower", {
  forms: FUNCTION,
  parameters: [A, whole("n")],
  run(matrices, exponent): Tensor {
    const order = orderOf(matrices);
    const dtype = exponent < 0 ? floatingTypesOf(matrices).dtype : numericType(widened(matrices.dtype));
    if (exponent === 0) return clone(identities(batchOf(matrices), order, dtype));
    if (exponent === 1) return to(matrices, dtype, { copy: true });
    return computeAs(dtype, [matrices], (base) =>
      raised(exponent < 0 ? inv(base) : base, Math.abs(exponent)),
    );
  },
});
