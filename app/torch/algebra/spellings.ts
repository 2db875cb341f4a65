// Older names for operations under `torch.linalg`, which are also methods.
import { constantOf } from "../autograd/recording.ts";
import { results, type Results } from "../declaration/delivery.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, flag, optional, real, tensor, whole } from "../declaration/parameters.ts";
import { add } from "../operations/arithmetic.ts";
import { zeros } from "../operations/creation.ts";
import { log } from "../operations/exponential.ts";
import { describe, deviceOf, type Tensor } from "../tensor.ts";
import * as linalg from "./linalg.ts";
import { outer } from "./products.ts";
import { UPPER, batchOf, sidesOf, transposed } from "./support/matrices.ts";

const forms = FUNCTION_AND_METHOD;
const SOME = optional(flag("some"), true);

/**
 * The inverse of each square matrix, as `linalg.inv` gives it.
 * @example torch.tensor([[1, 2], [0, 4]]).inverse() // [[1, -0.5], [0, 0.25]]
 */
export const inverse = operation("inverse", {
  forms,
  parameters: [INPUT],
  run: (input): Tensor => linalg.inv(input),
});

/**
 * The pseudoinverse, without the singular values below `rcond` times the largest. See `linalg.pinv`.
 * @example torch.tensor([[3, 4]]).pinverse() // [[0.12], [0.16]]
 */
export const pinverse = operation("pinverse", {
  forms,
  parameters: [INPUT, optional(real("rcond"), 1e-15)],
  run: (input, rcond): Tensor => linalg.pinv(input, rcond),
});

/**
 * Each square matrix to a whole power, as `linalg.matrixPower` gives it.
 * @example torch.tensor([[1, 1], [0, 1]]).matrixPower(-3) // [[1, -3], [0, 1]]
 */
export const matrixPower = operation("matrixPower", {
  forms,
  parameters: [INPUT, whole("n")],
  run: (input, exponent): Tensor => linalg.matrixPower(input, exponent),
});

/**
 * The determinant of each square matrix, as `linalg.det` gives it.
 * @example torch.tensor([[1, 2], [3, 4]]).det() // -2
 */
export const det = operation("det", {
  forms,
  parameters: [INPUT],
  run: (input): Tensor => linalg.det(input),
});

/**
 * `[sign, logabsdet]` of each square matrix, as `linalg.slogdet` gives them.
 * @example torch.tensor([[1, 2], [3, 4]]).slogdet().logabsdet // 0.6931
 */
export const slogdet = operation("slogdet", {
  forms,
  parameters: [INPUT],
  run: (input): Results<["sign", "logabsdet"]> => linalg.slogdet(input),
});

/**
 * The logarithm of each determinant, which is NaN for a negative one.
 * @example torch.tensor([[2, 0], [0, 3]]).logdet() // 1.7918
 */
export const logdet = operation("logdet", {
  forms,
  parameters: [INPUT],
  run(input): Tensor {
    const { sign, logabsdet } = linalg.slogdet(input);
    return add(log(sign), logabsdet);
  },
});

/**
 * The Cholesky factor, as `linalg.cholesky` gives it.
 * @example torch.tensor([[4, 2], [2, 10]]).cholesky(true) // [[2, 1], [0, 3]]
 */
export const cholesky = operation("cholesky", {
  forms,
  parameters: [INPUT, UPPER],
  run: (input, upper): Tensor => linalg.cholesky(input, upper),
});

/**
 * `[Q, R]`, as `linalg.qr` gives them. Without `some`, Q is square.
 * @example torch.tensor([[3], [4]]).qr().Q // [[-0.6], [-0.8]]
 */
export const qr = operation("qr", {
  forms,
  parameters: [INPUT, SOME],
  run: (input, some): Results<["Q", "R"]> => linalg.qr(input, some ? "reduced" : "complete"),
});

/**
 * `[U, S, V]`, for which `input = U @ diag(S) @ V.t()`. Unlike `linalg.svd`, it gives V and not its transpose, and
 * makes U and V square only without `some`. Without `computeUv`, they are zeros.
 * @example torch.ones(2, 5).svd().V.shape // [5, 2]
 */
export const svd = operation("svd", {
  forms,
  parameters: [INPUT, SOME, optional(flag("computeUv"), true)],
  run(input, some, wantsVectors): Results<["U", "S", "V"]> {
    if (wantsVectors) {
      const { U, S, Vh } = linalg.svd(input, !some);
      return results(["U", "S", "V"], [U, S, transposed(Vh)]);
    }
    const values = linalg.svdvals(input);
    const [left, right] = sidesOf(input).map((side) =>
      constantOf([input], zeros([...batchOf(input), side, side], values.dtype, deviceOf(input))),
    );
    return results(["U", "S", "V"], [left, values, right]);
  },
});

/**
 * The cross product, as `linalg.cross` gives it, but by default along the first dimension of size 3.
 * @example torch.tensor([0, 1, 0]).cross(torch.tensor([0, 0, 1])) // [1, 0, 0]
 */
export const cross = operation("cross", {
  forms,
  parameters: [INPUT, tensor("other"), optional(whole("dim"))],
  run(input, other, dim): Tensor {
    if (dim === null && !input.sizes.includes(3))
      throw new RangeError(`expected a dimension of size 3, but got ${describe(input)}`);
    return linalg.cross(input, other, dim ?? input.sizes.indexOf(3));
  },
});

/**
 * The outer product of two vectors, as `outer` gives it.
 * @example torch.ger(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
export const ger = operation("ger", {
  forms,
  parameters: [INPUT, tensor("vec2")],
  run: (input, other): Tensor => outer(input, other),
});
