import { results, type Results } from "../declaration/delivery.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, choice, optional, tensor } from "../declaration/parameters.ts";
import { computeAs } from "../drivers/precision.ts";
import { onlyElement } from "../elements/read.ts";
import { entry } from "../native/entry.ts";
import { abs, add, neg, sub } from "../operations/arithmetic.ts";
import { to } from "../operations/conversion.ts";
import { amax } from "../operations/extremes.ts";
import { indexSelect } from "../operations/gathering.ts";
import { allocate, deviceOf, type Tensor } from "../tensor.ts";
import { solveTriangular } from "./linalg/solving.ts";
import { matmul } from "./products.ts";
import { chain, coefficientGradient, mirrored } from "./support/derivatives.ts";
import { lapack, workingCopy } from "./support/lapack.ts";
import {
  UPPER,
  checkDimensions,
  epsilonOf,
  floatingTypesOf,
  identities,
  orderOf,
  transposed,
} from "./support/matrices.ts";

const pivotedRoutine = lapack(entry("pivotedCholesky", "Tensor! factors, Tensor! pivots"));

/** The factors' gradient, given that of their product. As in PyTorch, each factor counts as a full matrix. */
function factorGradient(forProduct: Tensor, factors: Tensor, upper: boolean): Tensor {
  const both = add(forProduct, transposed(forProduct));
  return upper ? matmul(factors, both) : matmul(both, factors);
}

/**
 * Solves `A @ X = input`, where `input2` is the Cholesky factor of `A`.
 * @example torch.choleskySolve(torch.tensor([[8], [22]]), torch.tensor([[2, 0], [1, 3]])) // [[1], [2]]
 */
export const choleskySolve = operation("choleskySolve", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("input2"), UPPER],
  derivative: {
    input:
      ({ input2, upper }) =>
      (gradient): Tensor =>
        choleskySolve(gradient, input2, upper),
    input2:
      ({ input2, upper, result }) =>
      (gradient): Tensor =>
        factorGradient(
          coefficientGradient(choleskySolve(gradient, input2, upper), result, true),
          input2,
          upper,
        ),
  },
  run(sides, factors, upper): Tensor {
    orderOf(factors);
    const { dtype } = floatingTypesOf(factors, sides);
    return computeAs(dtype, [upper ? transposed(factors) : factors, sides], (lower, known) =>
      solveTriangular(transposed(lower), solveTriangular(lower, known, false), true),
    );
  },
});

/**
 * The inverse of the matrix whose Cholesky factor is `input`.
 * @example torch.choleskyInverse(torch.tensor([[1, 0], [1, 1]])) // [[2, -1], [-1, 1]]
 */
export const choleskyInverse = operation("choleskyInverse", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, UPPER],
  derivative: {
    input:
      ({ input, upper, result }) =>
      (gradient) =>
        factorGradient(neg(chain(result, gradient, result)), input, upper),
  },
  run(factors, upper): Tensor {
    const order = orderOf(factors);
    return computeAs(floatingTypesOf(factors).dtype, [upper ? transposed(factors) : factors], (lower) => {
      const inverse = solveTriangular(lower, identities([], order, lower.dtype, deviceOf(lower)), false);
      return matmul(transposed(inverse), inverse);
    });
  },
});

/** LAPACK stops early for a low rank and for an indefinite matrix. Only for the first does the factor give the matrix. */
function checkSemidefinite(matrix: Tensor, lower: Tensor, pivots: Tensor): void {
  const largest = (values: Tensor): number => Number(onlyElement(amax(abs(values))));
  const symmetric = mirrored(matrix);
  const permuted = indexSelect(indexSelect(symmetric, 0, pivots), 1, pivots);
  const leftOver = largest(sub(permuted, matmul(lower, transposed(lower))));
  if (leftOver <= Math.sqrt(epsilonOf(lower.dtype)) * largest(symmetric)) return;
  throw new RangeError("the matrix is not positive semidefinite");
}

/**
 * `[factor, pivots]`: Torch7's pivoted Cholesky decomposition of a positive semidefinite matrix, for which
 * `factor.t() @ factor` is `input[pivots][:, pivots]`. With `"L"`, the lower triangle is read and returned.
 * @example torch.pstrf(torch.tensor([[1, 2], [2, 4]])).factor // [[2, 1], [0, 0]]
 * @example torch.pstrf(torch.tensor([[1, 2], [2, 4]])).pivots // [1, 0]
 */
export const pstrf = operation("pstrf", {
  parameters: [INPUT, optional(choice("uplo", ["U", "L"]), "U")],
  run(input, half): Results<["factor", "pivots"]> {
    checkDimensions(input, 2, "input");
    const rows = allocate([orderOf(input)], "int32", deviceOf(input));
    const { dtype, working } = floatingTypesOf(input);
    const oriented = (matrix: Tensor): Tensor => (half === "U" ? transposed(matrix) : matrix);
    const lower = workingCopy(oriented(input), working);
    const stoppedEarly = pivotedRoutine(lower, rows) !== 0;
    const pivots = sub(to(rows, "int64"), 1);
    if (stoppedEarly) checkSemidefinite(to(oriented(input), working), lower, pivots);
    return results(["factor", "pivots"], [to(oriented(lower), dtype), pivots]);
  },
});
