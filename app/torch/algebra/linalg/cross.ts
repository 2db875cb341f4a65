import { operation } from "../../declaration/operation.ts";
import { INPUT, optional, tensor, whole } from "../../declaration/parameters.ts";
import { computeAs } from "../../drivers/precision.ts";
import { resolveDim } from "../../layout/shape.ts";
import { mul, sub } from "../../operations/arithmetic.ts";
import { stack, unbind } from "../../operations/joining.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { numericType } from "../../types/promotion.ts";
import { commonTypeOf } from "../support/matrices.ts";

/**
 * The cross product of the vectors along a dimension of size 3, broadcast over the others.
 * @example torch.linalg.cross(torch.tensor([1, 0, 0]), torch.tensor([0, 1, 0])) // [0, 0, 1]
 */
export const cross = operation("linalg.cross", {
  parameters: [INPUT, tensor("other"), optional(whole("dim"), -1)],
  run(input, other, dim): Tensor {
    const along = resolveDim(dim, input.ndim);
    if (input.ndim !== other.ndim || input.sizes[along] !== 3 || other.sizes[along] !== 3) {
      throw new RangeError(
        `expected tensors of one rank with size 3 in dimension ${dim}, but got ${describe(input)} and ${describe(other)}`,
      );
    }
    return computeAs(numericType(commonTypeOf(input, other)), [input, other], (...operands) => {
      const [a, b] = operands.map((vectors) => unbind(vectors, along));
      const minor = (first: number, second: number): Tensor =>
        sub(mul(a[first], b[second]), mul(a[second], b[first]));
      return stack([minor(1, 2), minor(2, 0), minor(0, 1)], along);
    });
  },
});
