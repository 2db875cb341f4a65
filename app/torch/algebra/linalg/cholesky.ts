import { operation } from "../../declaration/operation.ts";
import { entry } from "../../native/entry.ts";
import { mul } from "../../operations/arithmetic.ts";
import { to } from "../../operations/conversion.ts";
import type { Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import { mirrored } from "../support/derivatives.ts";
import { lapack, workingCopy } from "../support/lapack.ts";
import { A, UPPER, floatingTypesOf, orderOf, transposed } from "../support/matrices.ts";
import { solveTriangular } from "./solving.ts";

const choleskyRoutine = lapack(
  entry("cholesky", "Tensor! factors"),
  (order) => `is not positive definite: its leading minor of order ${order} is not positive`,
);

/** The gradient is symmetric, as any change that keeps the matrix symmetric is. */
function choleskyBackward(gradient: Tensor, lower: Tensor): Tensor {
  const inner = mul(mirrored(matmul(transposed(lower), gradient)), 0.5);
  return solveTriangular(lower, solveTriangular(transposed(lower), inner, true), false, false);
}

/**
 * The lower triangle `L` for which `L @ L.t()` is the symmetric positive definite `A`, or with `upper`, its
 * transpose. Only that triangle of `A` is read.
 * @example torch.linalg.cholesky(torch.tensor([[4, 2], [2, 10]])) // [[2, 0], [1, 3]]
 */
export const cholesky = operation("linalg.cholesky", {
  parameters: [A, UPPER],
  derivative: {
    A:
      ({ result, upper }) =>
      (gradient): Tensor =>
        upper
          ? choleskyBackward(transposed(gradient), transposed(result))
          : choleskyBackward(gradient, result),
  },
  run(matrices, upper): Tensor {
    orderOf(matrices);
    const { dtype, working } = floatingTypesOf(matrices);
    const lower = workingCopy(upper ? transposed(matrices) : matrices, working);
    choleskyRoutine(lower);
    return to(upper ? transposed(lower) : lower, dtype);
  },
});
