// BLAS's `beta * input + alpha * product`.
import { constantOf } from "../autograd/recording.ts";
import { EVERY_FORM, operation, type Operation } from "../declaration/operation.ts";
import { INPUT, optional, scalar, tensor, type Parameter } from "../declaration/parameters.ts";
import type { Form } from "../declaration/signatures.ts";
import { filled } from "../elements/copy.ts";
import { NO_DIMENSIONS, broadcastsTo, shapeText } from "../layout/shape.ts";
import { add, mul } from "../operations/arithmetic.ts";
import { to } from "../operations/conversion.ts";
import { zerosLike } from "../operations/creation.ts";
import { reshape } from "../operations/reshaping.ts";
import { transpose } from "../operations/views.ts";
import { describe, type Tensor } from "../tensor.ts";
import { CATEGORY, FLOATING, computeType, resultType } from "../types/promotion.ts";
import { plainValue, type Scalar } from "../types/scalar.ts";
import { bmm, mm, mv, outer } from "./products.ts";
import { checkBatches, checkDimensions } from "./support/matrices.ts";

const BETA = optional(scalar("beta"), 1);
const ALPHA = optional(scalar("alpha"), 1);

type Factor<Name extends string> = Parameter<Name, Tensor, Tensor, "required">;
type AddedProduct<First extends string, Second extends string> = Operation<
  readonly [typeof INPUT, Factor<First>, Factor<Second>, typeof BETA, typeof ALPHA],
  Tensor,
  Form,
  "input"
>;

const isZero = (value: Scalar): boolean => Number(plainValue(value)) === 0;

function scaled(term: Tensor, factor: Scalar, name: string): Tensor {
  const value = Number(plainValue(factor));
  if (value === 1) return term;
  if (CATEGORY[term.dtype] !== FLOATING && !Number.isInteger(value))
    throw new TypeError(`expected a whole ${name} for ${term.dtype} operands, but got ${value}`);
  return mul(term, filled(NO_DIMENSIONS, factor, term.dtype));
}

/** As in BLAS, a term whose factor is 0 is left out with any NaN in it, though PyTorch's `addr` keeps its product. */
function addedProduct<First extends string, Second extends string>(
  name: string,
  [firstName, secondName]: [First, Second],
  multiply: (first: Tensor, second: Tensor) => Tensor,
  { keepsProduct = false } = {},
): AddedProduct<First, Second> {
  return operation(name, {
    forms: EVERY_FORM,
    parameters: [INPUT, tensor(firstName), tensor(secondName), BETA, ALPHA],
    run(input, first, second, beta, alpha): Tensor {
      const dtype = resultType([input, first, second]);
      const working = computeType(dtype);
      const product = multiply(to(first, working), to(second, working));
      if (!broadcastsTo(input.sizes, product.sizes))
        throw new RangeError(
          `cannot broadcast ${describe(input)} to the product's shape ${shapeText(product.sizes)}`,
        );
      const term =
        isZero(alpha) && !keepsProduct
          ? constantOf([product], zerosLike(product))
          : scaled(product, alpha, "alpha");
      return to(
        isZero(beta) ? constantOf([input], term) : add(scaled(to(input, working), beta, "beta"), term),
        dtype,
      );
    },
  });
}

/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
export const addmm = addedProduct("addmm", ["mat1", "mat2"], (first, second) => {
  checkDimensions(first, 2, "mat1");
  return mm(first, second);
});

/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
export const addmv = addedProduct("addmv", ["mat", "vec"], (matrix, vector) => {
  checkDimensions(matrix, 2, "mat");
  return mv(matrix, vector);
});

/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
export const addr = addedProduct("addr", ["vec1", "vec2"], outer, { keepsProduct: true });

/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
export const baddbmm = addedProduct("baddbmm", ["batch1", "batch2"], bmm);

/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
export const addbmm = addedProduct("addbmm", ["batch1", "batch2"], (first, second) => {
  checkBatches(first, second);
  // Laid end to end along the inner dimension, the pairs make one product.
  const [count, rows, inner] = first.sizes;
  const wide = reshape(transpose(first, 0, 1), [rows, count * inner]);
  return mm(wide, reshape(second, [count * inner, second.sizes[2]]));
});
