import type { Backward } from "../autograd/graph.ts";
import { recording } from "../autograd/mode.ts";
import { differentiable, save } from "../autograd/recording.ts";
import { asContiguous, asType, copyOf } from "../elements/copy.ts";
import { resolveDim, type Sizes } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { mul, sub } from "../operations/arithmetic.ts";
import { exp } from "../operations/exponential.ts";
import { sum } from "../operations/sums.ts";
import { allocate, viewOf, type Tensor } from "../tensor.ts";
import { computeType } from "../types/promotion.ts";

const forward = entry<[output: Tensor, input: Tensor, isLogarithm: boolean, allowsEmpty: boolean]>("softmax");
const backward =
  entry<[output: Tensor, gradient: Tensor, result: Tensor, isLogarithm: boolean]>("softmaxBackward");

/** "attention" is "softmax", except that a row of nothing but -Infinity gives zeros. */
type Variant = "softmax" | "logSoftmax" | "attention";

function swapped(tensor: Tensor, dim: number): Tensor {
  const swap = (values: Sizes): Sizes => values.with(dim, values[values.length - 1]).with(-1, values[dim]);
  return viewOf(tensor, swap(tensor.sizes), swap(tensor.strides));
}

/** Runs a kernel that takes contiguous rows along the last dimension, for a result like the first input. */
function alongRows(dim: number, inputs: Tensor[], run: (output: Tensor, inputs: Tensor[]) => void): Tensor {
  const { dtype, ndim } = inputs[0];
  const isLast = dim >= ndim - 1;
  const rows = inputs.map((input) => asContiguous(isLast ? input : swapped(input, dim), computeType(dtype)));
  const output = allocate(rows[0].sizes, rows[0].dtype);
  run(output, rows);
  return isLast ? asType(output, dtype) : copyOf(swapped(output, dim), dtype);
}

function derivative(result: Tensor, dim: number, isLogarithm: boolean): Backward {
  return (given) => {
    const gradient = given as Tensor;
    if (!recording)
      return [
        alongRows(dim, [gradient, result], (output, rows) => backward(output, rows[0], rows[1], isLogarithm)),
      ];
    if (isLogarithm) return [sub(gradient, mul(exp(result), sum(gradient, dim, true)))];
    return [mul(result, sub(gradient, sum(mul(gradient, result), dim, true)))];
  };
}

/** The input is of a floating type. */
export function softmaxAlong(input: Tensor, dim: number, variant: Variant): Tensor {
  const along = resolveDim(dim, input.ndim);
  const isLogarithm = variant === "logSoftmax";
  return differentiable(
    isLogarithm ? "logSoftmax" : "softmax",
    [input],
    () =>
      alongRows(along, [input], (output, [rows]) =>
        forward(output, rows, isLogarithm, variant === "attention"),
      ),
    (result) => derivative(save(result), along, isLogarithm),
  );
}
