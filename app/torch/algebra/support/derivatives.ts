// Pieces that the derivatives of several decompositions share.
import { sharedAmongTies, unreduced } from "../../autograd/reductions.ts";
import type { Sizes } from "../../layout/shape.ts";
import { abs, add, mul, neg, pow, sub } from "../../operations/arithmetic.ts";
import { where } from "../../operations/ternary.ts";
import { eq } from "../../operations/comparison.ts";
import { eye, zerosLike } from "../../operations/creation.ts";
import { tril } from "../../operations/diagonals.ts";
import { div } from "../../operations/division.ts";
import { unsqueeze } from "../../operations/reshaping.ts";
import { sign } from "../../operations/rounding.ts";
import type { Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import { sidesOf, transposed } from "./matrices.ts";

/** A product of several matrices, from the left. */
export function chain(...factors: Tensor[]): Tensor {
  return factors.reduce((product, factor) => matmul(product, factor));
}

/** The sum of those terms that there are. */
export function total(...terms: (Tensor | undefined)[]): Tensor {
  return terms.filter((term) => term !== undefined).reduce((sum, term) => add(sum, term));
}

/** `matrices @ diag(scales)` */
export function scaledColumns(matrices: Tensor, scales: Tensor): Tensor {
  return mul(matrices, unsqueeze(scales, -2));
}

/** Twice the antisymmetric part. */
export function skew(matrices: Tensor): Tensor {
  return sub(matrices, transposed(matrices));
}

/** The symmetric matrices that have these lower triangles. */
export function mirrored(matrices: Tensor): Tensor {
  return add(tril(matrices), transposed(tril(matrices, -1)));
}

/** `values[j] - values[i]` at [i, j], with ones on the diagonal so that it can be divided by. */
export function gaps(values: Tensor): Tensor {
  return add(sub(unsqueeze(values, -2), unsqueeze(values, -1)), eye(values.size(-1), null, values.dtype));
}

/** The gradient of `A` in `A @ X = B`, or unless `left` in `X @ A = B`, from that of `B`. */
export function coefficientGradient(forSides: Tensor, solution: Tensor, left: boolean): Tensor {
  return neg(left ? matmul(forSides, transposed(solution)) : matmul(transposed(solution), forSides));
}

/** The gradient of matrices, from that of their pseudoinverse. It holds while their rank stays the same. */
export function pseudoinverseBackward(gradient: Tensor, matrices: Tensor, inverse: Tensor): Tensor {
  const [rows, columns] = sidesOf(matrices);
  // The products below are cheap for tall matrices.
  if (rows < columns)
    return transposed(pseudoinverseBackward(transposed(gradient), transposed(matrices), transposed(inverse)));
  const [flipped, across] = [transposed(inverse), transposed(gradient)];
  const beyondRange = matmul(across, matmul(inverse, flipped));
  const beyondRows = matmul(flipped, matmul(inverse, across));
  return total(
    neg(matmul(flipped, matmul(gradient, flipped))),
    sub(beyondRange, matmul(matrices, matmul(inverse, beyondRange))),
    sub(beyondRows, matmul(beyondRows, matmul(inverse, matrices))),
  );
}

/** The gradient of the elements of a vector norm. At zero, where there is no derivative, it is taken for 0. */
export function normBackward(
  gradient: Tensor,
  input: Tensor,
  result: Tensor,
  power: number,
  dims: Sizes | null,
): Tensor {
  if (power === 0 || input.numel() === 0) return zerosLike(input);
  if (Math.abs(power) === Infinity)
    return mul(sign(input), sharedAmongTies(gradient, abs(input), result, dims));
  const [spreadGradient, norms] = [gradient, result].map((reduced) => unreduced(reduced, input.sizes, dims));
  if (power === 1) return mul(spreadGradient, sign(input));
  const shares = div(input, where(eq(norms, 0), Infinity, norms));
  if (power === 2) return mul(spreadGradient, shares);
  return mul(mul(spreadGradient, sign(shares)), pow(where(eq(shares, 0), 1, abs(shares)), power - 1));
}
