import { matmul } from "../../algebra/products.ts";
import { transposed } from "../../algebra/support/matrices.ts";
import { FUNCTION, operation } from "../../declaration/operation.ts";
import { INPUT, optional, tensor } from "../../declaration/parameters.ts";
import { add } from "../../operations/arithmetic.ts";
import type { Tensor } from "../../tensor.ts";

/**
 * `input * weight.t() + bias` along the last dimension, for a weight of shape `[outFeatures, inFeatures]`.
 * @example torch.nn.functional.linear(torch.tensor([[1, 2]]), torch.tensor([[3, 4]]), torch.tensor([10])) // [[21]]
 */
export const linear = operation("linear", {
  forms: FUNCTION,
  parameters: [INPUT, tensor("weight"), optional(tensor("bias"))],
  run(input, weight, bias): Tensor {
    const product = matmul(input, weight.ndim === 2 ? transposed(weight) : weight);
    return bias ? add(product, bias) : product;
  },
});
