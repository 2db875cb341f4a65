import type { DType } from "../../../protocol/dtype.ts";
import { elementCount } from "../../../protocol/view-geometry.ts";
import { matmul } from "../../algebra/products.ts";
import { commonTypeOf, transposed } from "../../algebra/support/matrices.ts";
import type { Backward } from "../../autograd/graph.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { operation } from "../../declaration/operation.ts";
import { INPUT, optional, tensor } from "../../declaration/parameters.ts";
import { asFactor, multipliesAsItIs } from "../../drivers/matrix-product.ts";
import { computeAs } from "../../drivers/precision.ts";
import { asContiguous, asType } from "../../elements/copy.ts";
import { areEqual, broadcastsTo, shapeText, type Sizes } from "../../layout/shape.ts";
import { stridesForShape } from "../../layout/strides.ts";
import { entry } from "../../native/entry.ts";
import { add } from "../../operations/arithmetic.ts";
import { reshape } from "../../operations/reshaping.ts";
import { sum } from "../../operations/sums.ts";
import { allocate, describe, deviceOf, viewOf, type Tensor } from "../../tensor.ts";
import { CATEGORY, FLOATING, computeType } from "../../types/promotion.ts";

const linearEntry = entry("linear", "Tensor! output, Tensor input, Tensor weight, Tensor bias");

function matrixSizes(sizes: Sizes): Sizes {
  return [elementCount(sizes.slice(0, -1)), sizes[sizes.length - 1]];
}

/** Its rows as one matrix, which is a view where that can be. */
function rowsOf(tensor: Tensor): Tensor {
  if (tensor.ndim === 2) return tensor;
  const sizes = matrixSizes(tensor.sizes);
  const strides = stridesForShape(tensor, sizes);
  return strides ? viewOf(tensor, sizes, strides) : rowsOf(asContiguous(tensor));
}

/** `input` and `weight` are there if the other's gradient is wanted. */
function backwardOf(forBias: boolean, input?: Tensor, weight?: Tensor): Backward {
  const flat = (tensor: Tensor): Tensor =>
    tensor.ndim === 2 ? tensor : reshape(tensor, matrixSizes(tensor.sizes));
  return (gradient) => {
    const rows = flat(gradient as Tensor);
    return [
      weight && matmul(gradient as Tensor, weight),
      input && matmul(transposed(rows), flat(input)),
      forBias ? sum(rows, 0) : undefined,
    ];
  };
}

function fused(input: Tensor, weight: Tensor, bias: Tensor, dtype: DType): Tensor {
  return differentiable(
    "linear",
    [input, weight, bias],
    () => {
      const working = multipliesAsItIs(dtype, deviceOf(input)) ? dtype : computeType(dtype);
      const output = allocate(input.sizes.with(-1, weight.sizes[0]), working, deviceOf(input));
      linearEntry(
        rowsOf(output),
        asFactor(rowsOf(input), working),
        asFactor(weight, working),
        asContiguous(bias, working),
      );
      return asType(output, dtype);
    },
    (_, [forInput, forWeight, forBias]) =>
      backwardOf(forBias, forWeight ? save(input) : undefined, forInput ? save(weight) : undefined),
  );
}

function product(input: Tensor, weight: Tensor): Tensor {
  return matmul(input, weight.ndim === 2 ? transposed(weight) : weight);
}

/**
 * `input @ weight.t() + bias` along the last dimension, for a weight of shape `[outFeatures, inFeatures]`.
 * @example torch.nn.functional.linear(torch.tensor([[1, 2]]), torch.tensor([[3, 4]]), torch.tensor([10])) // [[21]]
 */
export const linear = operation("linear", {
  parameters: [INPUT, tensor("weight"), optional(tensor("bias"))],
  run(input, weight, bias): Tensor {
    if (weight.ndim !== 1 && weight.ndim !== 2)
      throw new RangeError(
        `expected weight to be [outFeatures, inFeatures] or [inFeatures], but got ${describe(weight)}`,
      );
    if (input.sizes.at(-1) !== weight.sizes.at(-1)) {
      throw new RangeError(
        `expected input's last size to be ${weight.sizes.at(-1)}, for a weight of shape ${shapeText(weight.sizes)}, but got ${describe(input)}`,
      );
    }
    if (!bias) return product(input, weight);
    const features = weight.sizes.slice(0, -1);
    if (!broadcastsTo(bias.sizes, [...input.sizes.slice(0, -1), ...features]))
      throw new RangeError(`expected a bias of shape ${shapeText(features)}, but got ${describe(bias)}`);
    const dtype = commonTypeOf(input, weight, bias);
    const isPlain =
      CATEGORY[dtype] === FLOATING &&
      weight.ndim === 2 &&
      areEqual(bias.sizes, features) &&
      input.numel() * weight.numel() > 0;
    if (isPlain) return fused(input, weight, bias, dtype);
    return computeAs(dtype, [input, weight, bias], (x, w, b) => add(product(x, w), b));
  },
});
