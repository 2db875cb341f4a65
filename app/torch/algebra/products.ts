import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, tensor } from "../declaration/parameters.ts";
import { multiplyMatrices } from "../drivers/matrix-product.ts";
import { contiguousStrides, countOf } from "../layout/shape.ts";
import { stridesForShape } from "../layout/strides.ts";
import { describe, viewOf, type Tensor } from "../tensor.ts";
import { numericType, promoteTypes } from "../types/promotion.ts";

function multiply(input: Tensor, other: Tensor, target?: Tensor): Tensor {
  const operands = (): string => `${describe(input)} and ${describe(other)}`;
  if (input.ndim === 0 || other.ndim === 0)
    throw new RangeError(`expected tensors with dimensions, but got ${operands()}`);
  const left = input.ndim === 1 ? viewOf(input, [1, ...input.sizes], [0, ...input.strides]) : input;
  const right = other.ndim === 1 ? viewOf(other, [...other.sizes, 1], [...other.strides, 0]) : other;
  const [inner, otherInner] = [left.sizes[left.ndim - 1], right.sizes[right.ndim - 2]];
  if (inner !== otherInner) {
    throw new RangeError(
      `cannot multiply ${operands()}, because the inner sizes ${inner} and ${otherInner} differ`,
    );
  }
  const dtype = numericType(promoteTypes(input.dtype, other.dtype));
  if (input.ndim === 2 && other.ndim === 2) return multiplyMatrices(left, right, dtype, target);

  // A batch times one matrix is one tall product, which BLAS does faster than many short ones.
  const tall = [countOf(left.sizes.slice(0, -1)), inner];
  const tallStrides = right.ndim === 2 ? stridesForShape(left, tall) : undefined;
  const product = multiplyMatrices(tallStrides ? viewOf(left, tall, tallStrides) : left, right, dtype);
  const sizes = [...(tallStrides ? left : product).sizes.slice(0, -2)];
  if (input.ndim > 1) sizes.push(left.sizes[left.ndim - 2]);
  if (other.ndim > 1) sizes.push(right.sizes[right.ndim - 1]);
  return viewOf(product, sizes, contiguousStrides(sizes));
}

/** The matrix product of the last two dimensions, broadcast over the others. A 1-d operand is a vector. */
export const matmul = operation("matmul", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("other")],
  run: multiply,
});
