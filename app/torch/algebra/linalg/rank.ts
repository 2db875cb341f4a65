// Operations that take singular values under a tolerance for zero.
import { operation, overloaded } from "../../declaration/operation.ts";
import { flag, operand, optional } from "../../declaration/parameters.ts";
import { filled } from "../../elements/copy.ts";
import { NO_DIMENSIONS } from "../../layout/shape.ts";
import { abs, mul } from "../../operations/arithmetic.ts";
import { where } from "../../operations/ternary.ts";
import { gt, le, maximum } from "../../operations/comparison.ts";
import { to } from "../../operations/conversion.ts";
import { div } from "../../operations/division.ts";
import { amax } from "../../operations/extremes.ts";
import { unsqueeze } from "../../operations/reshaping.ts";
import { sum } from "../../operations/sums.ts";
import { Tensor } from "../../tensor.ts";
import type { Operand } from "../../types/promotion.ts";
import { matmul } from "../products.ts";
import { pseudoinverseBackward } from "../support/derivatives.ts";
import { A, epsilonOf, floatingTypesOf, sidesOf, transposed } from "../support/matrices.ts";
import { eigh, eigvalsh } from "./eigenvalues.ts";
import { svd, svdvals } from "./singular-values.ts";

const HERMITIAN = optional(flag("hermitian"), false);
const TOLERANCES = [A, optional(operand("atol")), optional(operand("rtol")), HERMITIAN] as const;

type Tolerance = Operand | null;

/** Where singular values, or eigenvalues of either sign, count as more than zero. */
function significant(matrices: Tensor, values: Tensor, atol: Tolerance, rtol: Tolerance): Tensor {
  const { dtype } = values;
  const column = (tolerance: Operand): Tensor =>
    unsqueeze(
      tolerance instanceof Tensor ? to(tolerance, dtype) : filled(NO_DIMENSIONS, tolerance, dtype),
      -1,
    );
  const absolute = column(atol ?? 0);
  const rounding = epsilonOf(dtype) * Math.max(...sidesOf(matrices));
  const relative = rtol === null ? mul(le(absolute, 0), column(rounding)) : column(rtol);
  const sizes = abs(values);
  const largest = sizes.numel() === 0 ? sizes : amax(sizes, -1, true);
  return gt(sizes, maximum(absolute, mul(relative, largest)));
}

function rankOf(input: Tensor, atol: Tolerance, rtol: Tolerance, hermitian: boolean): Tensor {
  const matrices = to(input, floatingTypesOf(input).working);
  return sum(significant(matrices, hermitian ? eigvalsh(matrices) : svdvals(matrices), atol, rtol), -1);
}

function factorsOf(matrices: Tensor, hermitian: boolean): Tensor[] {
  if (!hermitian) return svd(matrices, false);
  const [values, vectors] = eigh(matrices);
  return [vectors, values, transposed(vectors)];
}

function pseudoinverse(input: Tensor, atol: Tolerance, rtol: Tolerance, hermitian: boolean): Tensor {
  const { dtype, working } = floatingTypesOf(input);
  const [left, values, right] = factorsOf(to(input, working), hermitian);
  const kept = significant(input, values, atol, rtol);
  // 0 / 1 for the values that are dropped, so that no infinity arises on the way.
  const reciprocals = div(kept, where(kept, values, 1));
  return to(matmul(mul(transposed(right), unsqueeze(reciprocals, -2)), transposed(left)), dtype);
}

const PSEUDOINVERSE_DERIVATIVE = {
  A:
    ({ A: matrices, result }: { A: Tensor; result: Tensor }) =>
    (gradient: Tensor): Tensor =>
      pseudoinverseBackward(gradient, matrices, result),
};

/**
 * The number of singular values above both `atol` and `rtol` times the largest; by default, above rounding error. A
 * tolerance by position is absolute. `hermitian` reads the lower triangle as a symmetric matrix.
 * @example torch.linalg.matrixRank(torch.tensor([[1, 2], [2, 4]])) // 1
 * @example torch.linalg.matrixRank(torch.tensor([[1, 0], [0, 0.01]]), { rtol: 0.1 }) // 1
 */
export const matrixRank = overloaded(
  operation("linalg.matrixRank", {
    parameters: [A, operand("tol"), HERMITIAN],
    run: (matrices, tolerance, hermitian): Tensor => rankOf(matrices, tolerance, 0, hermitian),
  }),
  operation("linalg.matrixRank", { parameters: TOLERANCES, run: rankOf }),
);

/**
 * The Moore-Penrose pseudoinverse, from the singular values that `matrixRank` counts with the same `atol`, `rtol` and
 * `hermitian`. A tolerance by position is relative.
 * @example torch.linalg.pinv(torch.tensor([[1, 1], [1, 1]])) // [[0.25, 0.25], [0.25, 0.25]]
 */
export const pinv = overloaded(
  operation("linalg.pinv", {
    parameters: [A, operand("rcond"), HERMITIAN],
    derivative: PSEUDOINVERSE_DERIVATIVE,
    run: (matrices, rcond, hermitian): Tensor => pseudoinverse(matrices, 0, rcond, hermitian),
  }),
  operation("linalg.pinv", {
    parameters: TOLERANCES,
    derivative: PSEUDOINVERSE_DERIVATIVE,
    run: pseudoinverse,
  }),
);
