import { elementCount } from "../../protocol/view-geometry.ts";
import type { Backward } from "../autograd/graph.ts";
import { differentiable, save } from "../autograd/recording.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, tensor } from "../declaration/parameters.ts";
import { multiplyMatrices } from "../drivers/matrix-product.ts";
import { contiguousStrides } from "../layout/shape.ts";
import { geometryOf, stridesForShape, type Geometry } from "../layout/strides.ts";
import { mul } from "../operations/arithmetic.ts";
import { diagonal } from "../operations/diagonals.ts";
import { flatten, squeeze, unsqueeze } from "../operations/reshaping.ts";
import { sum } from "../operations/sums.ts";
import { describe, viewOf, type Tensor } from "../tensor.ts";
import { numericType, promoteTypes } from "../types/promotion.ts";
import { checkBatches, checkDimensions, transposed } from "./support/matrices.ts";

function productOf(input: Tensor, other: Tensor, target?: Tensor): Tensor {
  const operands = (): string => `${describe(input)} and ${describe(other)}`;
  if (input.ndim === 0 || other.ndim === 0)
    throw new RangeError(`expected tensors with dimensions, but got ${operands()}`);
  const left = input.ndim === 1 ? viewOf(input, [1, input.sizes[0]], [0, input.strides[0]]) : input;
  const right = other.ndim === 1 ? viewOf(other, [other.sizes[0], 1], [other.strides[0], 0]) : other;
  const [inner, otherInner] = [left.sizes[left.ndim - 1], right.sizes[right.ndim - 2]];
  if (inner !== otherInner) {
    throw new RangeError(
      `cannot multiply ${operands()}, because the inner sizes ${inner} and ${otherInner} differ`,
    );
  }
  const dtype = numericType(promoteTypes(input.dtype, other.dtype));
  if (input.ndim === 2 && other.ndim === 2) return multiplyMatrices(left, right, dtype, target);
  if (input.ndim + other.ndim === 3) {
    const vector = multiplyMatrices(left, right, dtype);
    return viewOf(vector, [vector.numel()], [1]);
  }

  // A batch times one matrix is one tall product, which BLAS does faster than many short ones.
  const tall = [elementCount(left.sizes.slice(0, -1)), inner];
  const tallStrides = right.ndim === 2 ? stridesForShape(left, tall) : undefined;
  const product = multiplyMatrices(tallStrides ? viewOf(left, tall, tallStrides) : left, right, dtype);
  const sizes = [...(tallStrides ? left : product).sizes.slice(0, -2)];
  if (input.ndim > 1) sizes.push(left.sizes[left.ndim - 2]);
  if (other.ndim > 1) sizes.push(right.sizes[right.ndim - 1]);
  return viewOf(product, sizes, contiguousStrides(sizes));
}

/** `left @ right`, as the gradient of an operand. It is column-major if that operand is, as a transposed weight is. */
function productLike({ strides }: Geometry, left: Tensor, right: Tensor): Tensor {
  return strides.at(-2) === 1 && strides.at(-1) !== 1
    ? transposed(matmul(transposed(right), transposed(left)))
    : matmul(left, right);
}

function productBackward(first: Geometry, second: Geometry, input?: Tensor, other?: Tensor): Backward {
  const [isRow, isColumn] = [first, second].map(({ sizes }) => sizes.length === 1);
  const rowsOf = (matrices: Tensor): Tensor => flatten(matrices, 0, -2);
  return (given) => {
    const columns = isColumn ? unsqueeze(given as Tensor, -1) : (given as Tensor);
    const gradient = isRow ? unsqueeze(columns, -2) : columns;
    const forInput =
      other && productLike(first, gradient, transposed(isColumn ? unsqueeze(other, -1) : other));
    if (!input) return [forInput];
    const left = isRow ? unsqueeze(input, 0) : input;
    // One matrix that a whole batch used gets one tall product, and not a sum of many.
    const forOther =
      second.sizes.length <= 2
        ? productLike(second, transposed(rowsOf(left)), rowsOf(gradient))
        : productLike(second, transposed(left), gradient);
    return [forInput, isColumn ? squeeze(forOther, -1) : forOther];
  };
}

function multiply(input: Tensor, other: Tensor, target?: Tensor): Tensor {
  return differentiable(
    "matmul",
    [input, other],
    () => productOf(input, other, target),
    (_, [forInput, forOther]) =>
      productBackward(
        geometryOf(input),
        geometryOf(other),
        forOther ? save(input) : undefined,
        forInput ? save(other) : undefined,
      ),
  );
}

/**
 * The matrix product of the last two dimensions, broadcast over the others. A 1-d operand is a vector.
 * @example torch.matmul(torch.tensor([[[1, 2]], [[3, 4]]]), torch.tensor([1, 10])) // [[21], [43]]
 */
export const matmul = operation("matmul", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("other")],
  run: multiply,
});

/**
 * The product of two matrices.
 * @example torch.mm(torch.tensor([[1, 2]]), torch.tensor([[3], [4]])) // [[11]]
 */
export const mm = operation("mm", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("mat2")],
  run(input, other, target): Tensor {
    checkDimensions(input, 2, "input");
    checkDimensions(other, 2, "mat2");
    return multiply(input, other, target);
  },
});

/**
 * The product of a matrix and a vector.
 * @example torch.mv(torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 */
export const mv = operation("mv", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("vec")],
  run(input, vector): Tensor {
    checkDimensions(input, 2, "input");
    checkDimensions(vector, 1, "vec");
    return multiply(input, vector);
  },
});

/**
 * The product of each pair of matrices from two 3-d tensors. Unlike `matmul`, it does not broadcast.
 * @example torch.bmm(torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[3]], [[3]]]
 */
export const bmm = operation("bmm", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("mat2")],
  run(input, other): Tensor {
    checkBatches(input, other);
    return multiply(input, other);
  },
});

/**
 * The sum of the products of two vectors' elements.
 * @example torch.dot(torch.tensor([1, 2]), torch.tensor([3, 4])) // 11
 */
export const dot = operation("dot", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("tensor")],
  run(input, other): Tensor {
    checkDimensions(input, 1, "input");
    checkDimensions(other, 1, "tensor");
    return multiply(input, other);
  },
});

/**
 * The matrix of each element of one vector times each element of another.
 * @example torch.outer(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
export const outer = operation("outer", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("vec2")],
  run(input, other): Tensor {
    checkDimensions(input, 1, "the first vector");
    checkDimensions(other, 1, "the second vector");
    return mul(unsqueeze(input, 1), other);
  },
});

/**
 * The sum of a matrix's diagonal. Integers give int64.
 * @example torch.tensor([[1, 2], [3, 4]]).trace() // 5
 */
export const trace = operation("trace", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  run(input): Tensor {
    checkDimensions(input, 2, "input");
    return sum(diagonal(input));
  },
});
