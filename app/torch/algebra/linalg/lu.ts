import { isInteger } from "../../../protocol/dtype.ts";
import type { Backward } from "../../autograd/graph.ts";
import { constantOf, differentiable, save } from "../../autograd/recording.ts";
import { results, type Results } from "../../declaration/delivery.ts";
import { operation } from "../../declaration/operation.ts";
import { REFUSED, flag, kind, optional, tensor } from "../../declaration/parameters.ts";
import { asContiguous } from "../../elements/copy.ts";
import { areEqual, shapeText } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { add, sub } from "../../operations/arithmetic.ts";
import { to } from "../../operations/conversion.ts";
import { eye } from "../../operations/creation.ts";
import { tril, triu } from "../../operations/diagonals.ts";
import { cat, split } from "../../operations/joining.ts";
import { narrow } from "../../operations/views.ts";
import { describe, deviceOf, type Tensor } from "../../tensor.ts";
import { computeType } from "../../types/promotion.ts";
import { matmul } from "../products.ts";
import { coefficientGradient } from "../support/derivatives.ts";
import { allocateMatrices, lapack } from "../support/lapack.ts";
import { factorize, solveFactored, type Factors } from "../support/lu-factors.ts";
import {
  A,
  B,
  batchOf,
  checkEquation,
  floatingTypesOf,
  orderOf,
  resultsAs,
  sidesOf,
  transposed,
} from "../support/matrices.ts";
import { solveTriangular } from "./solving.ts";

const permutationRoutine = lapack(entry("luPermutation", "Tensor! permutations, Tensor pivots"));

const PIVOT = optional(
  kind<true, true>(
    "true, since rows are always pivoted",
    (argument) => argument === true || REFUSED,
  )("pivot"),
  true,
);

/** P, L and U. */
function unpacked({ packed, pivots }: Factors): Tensor[] {
  const [rows, columns] = sidesOf(packed);
  const count = Math.min(rows, columns);
  const permutation = allocateMatrices(
    batchOf(packed),
    [rows, rows],
    computeType(packed.dtype),
    deviceOf(packed),
    true,
  );
  permutationRoutine(permutation, asContiguous(pivots, "int32"));
  const lower = add(tril(narrow(packed, -1, 0, count), -1), eye(rows, count, packed.dtype));
  return [permutation, lower, triu(narrow(packed, -2, 0, count))];
}

/** A matrix that is not square is treated as its square part, plus extra rows of L or extra columns of U. */
function factorsBackward(gradient: Tensor, factors: Factors): Tensor {
  const [permutation, allLower, allUpper] = unpacked(factors);
  const [rows, columns] = sidesOf(gradient);
  const count = Math.min(rows, columns);
  const [lower, below] = split(allLower, [count, rows - count], -2);
  const [upper, beside] = split(allUpper, [count, columns - count], -1);
  const byLower = (sides: Tensor): Tensor => solveTriangular(transposed(lower), sides, true);
  const byUpper = (sides: Tensor): Tensor => solveTriangular(transposed(upper), sides, false, false);
  const [forTop, forBottom] = split(gradient, [count, rows - count], -2);
  const [forSquare, forSide] = split(forTop, [count, columns - count], -1);
  const [forBeside, forBelow] = [byLower(forSide), byUpper(narrow(forBottom, -1, 0, count))];
  const forLower = tril(sub(forSquare, matmul(forBeside, transposed(beside))), -1);
  const forUpper = triu(sub(forSquare, matmul(transposed(below), forBelow)));
  const inner = add(tril(matmul(transposed(lower), forLower), -1), triu(matmul(forUpper, transposed(upper))));
  const square = byUpper(byLower(inner));
  return matmul(permutation, rows > columns ? cat([square, forBelow], -2) : cat([square, forBeside], -1));
}

function recordedFactors(matrices: Tensor, allowSingular: boolean): Factors {
  const compute = (): Tensor[] => {
    const { packed, pivots } = factorize(matrices, floatingTypesOf(matrices).working, { allowSingular });
    return [packed, pivots];
  };
  const [packed, pivots] = differentiable("linalg.lu", [matrices], compute, (found) => {
    const factors = { packed: save(found[0]), pivots: save(found[1]) };
    return (gradient) => [factorsBackward(gradient as Tensor, factors)];
  });
  return { packed, pivots };
}

function solvingBackward(factors: Factors, solution: Tensor, left: boolean, adjoint: boolean): Backward {
  return (gradient) => {
    const forSides = luSolve(factors.packed, factors.pivots, gradient as Tensor, left, !adjoint);
    const forUsed = coefficientGradient(forSides, solution, left);
    const [permutation, lower, upper] = unpacked(factors);
    const forProduct = matmul(transposed(permutation), adjoint ? transposed(forUsed) : forUsed);
    return [
      add(tril(matmul(forProduct, transposed(upper)), -1), triu(matmul(transposed(lower), forProduct))),
      forSides,
    ];
  };
}

/**
 * `[P, L, U]`, whose product is `A`: a permutation, a lower triangle with ones on its diagonal, and an upper triangle.
 * @example torch.linalg.lu(torch.tensor([[1, 3], [2, 4]])).U // [[2, 4], [0, 1]]
 */
export const lu = operation("linalg.lu", {
  parameters: [A, PIVOT],
  run(matrices): Results<["P", "L", "U"]> {
    const [permutation, ...triangles] = unpacked(recordedFactors(matrices, true));
    return resultsAs(
      floatingTypesOf(matrices).dtype,
      ["P", "L", "U"],
      [constantOf([matrices], permutation), ...triangles],
    );
  },
});

/**
 * `[LU, pivots]`, the compact LU decomposition that `luSolve` takes. As in PyTorch, the pivots count rows from 1.
 * @example torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])).LU // [[2, 4], [0.5, 1]]
 */
export const luFactor = operation("linalg.luFactor", {
  parameters: [A, PIVOT],
  run(matrices): Results<["LU", "pivots"]> {
    const { dtype } = floatingTypesOf(matrices);
    const { packed, pivots } = recordedFactors(matrices, false);
    return results(["LU", "pivots"], [to(packed, dtype), pivots]);
  },
});

/**
 * Solves `A @ X = B` from the results of `luFactor(A)`, or `X @ A = B` unless `left`. `adjoint` transposes `A`.
 * @example torch.linalg.luSolve(...torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])), torch.tensor([[7], [10]])) // [[1], [2]]
 */
export const luSolve = operation("linalg.luSolve", {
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
    return differentiable(
      "linalg.luSolve",
      [packed, sides],
      () => to(solveFactored({ packed: to(packed, working), pivots }, sides, left, adjoint), dtype),
      (solution) =>
        solvingBackward({ packed: save(packed), pivots: save(pivots) }, save(solution), left, adjoint),
    );
  },
});
