import type { Backward } from "../../autograd/graph.ts";
import { constantOf, differentiable, save } from "../../autograd/recording.ts";
import { unchanged } from "../../declaration/derivative.ts";
import { operation } from "../../declaration/operation.ts";
import { flag, optional, whole } from "../../declaration/parameters.ts";
import { computeAs } from "../../drivers/precision.ts";
import { broadcast } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { neg } from "../../operations/arithmetic.ts";
import { clone, to } from "../../operations/conversion.ts";
import { tril, triu } from "../../operations/diagonals.ts";
import { squeeze, unsqueeze } from "../../operations/reshaping.ts";
import { deviceOf, type Tensor } from "../../tensor.ts";
import { numericType, widened } from "../../types/promotion.ts";
import { matmul } from "../products.ts";
import { chain, coefficientGradient } from "../support/derivatives.ts";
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

const triangularRoutine = lapack(
  entry("solveTriangular", "Tensor! sides, Tensor triangles, bool upper, bool transpose, bool unitDiagonal"),
  isSingular,
);

const LEFT = optional(flag("left"), true);

/** `solveAdjoint` solves with the transpose of the matrices, and `mask` keeps the elements of theirs that were read. */
function solvingBackward(
  solution: Tensor,
  left: boolean,
  solveAdjoint: (sides: Tensor) => Tensor,
  mask: ((gradient: Tensor) => Tensor) | undefined,
): Backward {
  return (gradient) => {
    const forSides = solveAdjoint(gradient as Tensor);
    return [mask?.(coefficientGradient(forSides, solution, left)), forSides];
  };
}

function solveMatrices(matrices: Tensor, sides: Tensor, left: boolean): Tensor {
  const { dtype, working } = floatingTypesOf(matrices, sides);
  return differentiable(
    "linalg.solve",
    [matrices, sides],
    () => to(solveFactored(factorize(matrices, working), sides, left), dtype),
    (solution, [forMatrices]) => {
      const saved = save(matrices);
      const solveAdjoint = (gradient: Tensor): Tensor => solveMatrices(transposed(saved), gradient, left);
      return solvingBackward(save(solution), left, solveAdjoint, forMatrices ? unchanged() : undefined);
    },
  );
}

/**
 * The `X` for which `A @ X = B`, or `X @ A = B` unless `left`. `A` is square and not singular; `B` holds matrices
 * or vectors.
 * @example torch.linalg.solve(torch.tensor([[2, 1], [1, 3]]), torch.tensor([4, 7])) // [1, 2]
 */
export const solve = operation("linalg.solve", {
  parameters: [A, B, LEFT],
  run(matrices, other, left): Tensor {
    orderOf(matrices);
    const vectors = holdsVectors(matrices, other);
    const added = left ? -1 : -2;
    const sides = vectors ? unsqueeze(other, added) : other;
    checkEquation(matrices, sides, left);
    const solution = solveMatrices(matrices, sides, left);
    return vectors ? squeeze(solution, added) : solution;
  },
});

function solveFromLeft(triangles: Tensor, sides: Tensor, upper: boolean, unitriangular: boolean): Tensor {
  const { dtype, working } = floatingTypesOf(triangles, sides);
  const solution = workingCopy(sides, working, broadcast(batchOf(triangles), batchOf(sides)));
  // BLAS reads a row-major triangle where it lies, as the transpose of the opposite one.
  const flipped = !isColumnMajor(triangles);
  const stored = readable(flipped ? transposed(triangles) : triangles, working);
  triangularRoutine(solution, stored, upper !== flipped, flipped, unitriangular);
  return to(solution, dtype);
}

/**
 * Like `solve`, but quicker, reading only the upper or lower triangle of `A`. `unitriangular` takes the diagonal
 * for ones.
 * @example torch.linalg.solveTriangular(torch.tensor([[2, 1], [0, 3]]), torch.tensor([[4], [6]]), { upper: true }) // [[1], [2]]
 */
export const solveTriangular = operation("linalg.solveTriangular", {
  parameters: [A, B, flag("upper"), LEFT, optional(flag("unitriangular"), false)],
  run(triangles, sides, upper, left, unitriangular): Tensor {
    orderOf(triangles);
    checkEquation(triangles, sides, left);
    const compute = (): Tensor =>
      left
        ? solveFromLeft(triangles, sides, upper, unitriangular)
        : transposed(solveFromLeft(transposed(triangles), transposed(sides), !upper, unitriangular));
    return differentiable(
      "linalg.solveTriangular",
      [triangles, sides],
      compute,
      (solution, [forTriangles]) => {
        const saved = save(triangles);
        const solveAdjoint = (gradient: Tensor): Tensor =>
          solveTriangular(transposed(saved), gradient, !upper, left, unitriangular);
        const mask = (gradient: Tensor): Tensor =>
          upper ? triu(gradient, Number(unitriangular)) : tril(gradient, -Number(unitriangular));
        return solvingBackward(save(solution), left, solveAdjoint, forTriangles ? mask : undefined);
      },
    );
  },
});

/**
 * The inverse of each square matrix. To multiply by it, `solve` is quicker and more accurate.
 * @example torch.linalg.inv(torch.tensor([[1, 2], [0, 4]])) // [[1, -0.5], [0, 0.25]]
 */
export const inv = operation("linalg.inv", {
  parameters: [A],
  derivative: {
    A:
      ({ result }) =>
      (gradient): Tensor =>
        neg(chain(transposed(result), gradient, transposed(result))),
  },
  run(matrices): Tensor {
    const order = orderOf(matrices);
    const { dtype, working } = floatingTypesOf(matrices);
    const factors = factorize(matrices, working);
    return to(solveFactored(factors, identities([], order, working, "cpu")), dtype);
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
  parameters: [A, whole("n")],
  run(matrices, exponent): Tensor {
    const order = orderOf(matrices);
    const dtype = exponent < 0 ? floatingTypesOf(matrices).dtype : numericType(widened(matrices.dtype));
    if (exponent === 0)
      return constantOf([matrices], clone(identities(batchOf(matrices), order, dtype, deviceOf(matrices))));
    if (exponent === 1) return to(matrices, dtype, { copy: true });
    return computeAs(dtype, [matrices], (base) =>
      raised(exponent < 0 ? inv(base) : base, Math.abs(exponent)),
    );
  },
});
