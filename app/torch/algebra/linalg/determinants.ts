import type { DType } from "../../../protocol/dtype.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { productsOfOthers } from "../../autograd/reductions.ts";
import type { Results } from "../../declaration/delivery.ts";
import { operation } from "../../declaration/operation.ts";
import { abs, mul, neg } from "../../operations/arithmetic.ts";
import { where } from "../../operations/ternary.ts";
import { eq } from "../../operations/comparison.ts";
import { to } from "../../operations/conversion.ts";
import { zerosLike } from "../../operations/creation.ts";
import { diagonal } from "../../operations/diagonals.ts";
import { log } from "../../operations/exponential.ts";
import { any } from "../../operations/logic.ts";
import { reshape } from "../../operations/reshaping.ts";
import { sign } from "../../operations/rounding.ts";
import { arange } from "../../operations/sequences.ts";
import { prod, sum } from "../../operations/sums.ts";
import { detached, type Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import { scaledColumns } from "../support/derivatives.ts";
import { factorize } from "../support/lu-factors.ts";
import { A, floatingTypesOf, orderOf, resultsAs, transposed } from "../support/matrices.ts";
import { svd } from "./singular-values.ts";
import { inv } from "./solving.ts";

/** Numbers whose product is the determinant: the diagonal of U, negated wherever rows were swapped. */
function factorsOfDeterminant(matrices: Tensor, working: DType): Tensor {
  const order = orderOf(matrices);
  const { packed, pivots } = factorize(matrices, working, { allowSingular: true });
  const factors = diagonal(packed, 0, -2, -1);
  return where(eq(pivots, arange(1, order + 1)), factors, neg(factors));
}

function perMatrix(values: Tensor): Tensor {
  return reshape(values, [...values.sizes, 1, 1]);
}

/** The derivative of each determinant. A singular matrix has no inverse to get it from, but has singular values. */
function cofactors(matrices: Tensor, determinants: Tensor): Tensor {
  if (!any(eq(determinants, 0))) return mul(perMatrix(determinants), transposed(inv(matrices)));
  const [left, values, right] = svd(matrices);
  const turn = detached(mul(det(left), det(right)));
  return mul(perMatrix(turn), matmul(scaledColumns(left, productsOfOthers(values, [-1])), right));
}

/**
 * The determinant of each square matrix.
 * @example torch.linalg.det(torch.tensor([[2, 0], [0, 3]])) // 6
 */
export const det = operation("linalg.det", {
  parameters: [A],
  derivative: {
    A:
      ({ A: matrices, result }) =>
      (gradient): Tensor =>
        mul(perMatrix(gradient), cofactors(matrices, result)),
  },
  run(matrices): Tensor {
    const { dtype, working } = floatingTypesOf(matrices);
    return to(prod(factorsOfDeterminant(matrices, working), -1), dtype);
  },
});

/**
 * `[sign, logabsdet]`: the determinant's sign and the logarithm of its size, which is finite where `det` overflows.
 * @example torch.linalg.slogdet(torch.tensor([[0, 1], [2, 0]])).sign // -1
 * @example torch.linalg.slogdet(torch.eye(400) * 10).logabsdet // 921.034
 */
export const slogdet = operation("linalg.slogdet", {
  parameters: [A],
  run(matrices): Results<["sign", "logabsdet"]> {
    const { dtype, working } = floatingTypesOf(matrices);
    const compute = (): Results<["sign", "logabsdet"]> => {
      const factors = factorsOfDeterminant(matrices, working);
      return resultsAs(dtype, ["sign", "logabsdet"], [prod(sign(factors), -1), sum(log(abs(factors)), -1)]);
    };
    return differentiable("linalg.slogdet", [matrices], compute, () => {
      const saved = save(matrices);
      return (_, gradient) => [
        gradient ? mul(perMatrix(gradient), transposed(inv(saved))) : zerosLike(saved),
      ];
    });
  },
});
