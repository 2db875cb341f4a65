import { elementCount } from "../../protocol/view-geometry.ts";
import type { Backward } from "../autograd/graph.ts";
import { recording } from "../autograd/mode.ts";
import { differentiable, save } from "../autograd/recording.ts";
import { asContiguous, asType, copyOf } from "../elements/copy.ts";
import { resolveDim, type Sizes } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { mul, sub } from "../operations/arithmetic.ts";
import { exp } from "../operations/exponential.ts";
import { sum } from "../operations/sums.ts";
import { allocate, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { computeType } from "../types/promotion.ts";

const forward = entry("softmax", "Tensor! output, Tensor input, bool isLogarithm, bool allowsEmpty");
const backward = entry("softmaxBackward", "Tensor! output, Tensor gradient, Tensor result, bool isLogarithm");

const forwardAcross = entry("columnSoftmax", "Tensor! output, Tensor input, int dim, bool isLogarithm");
const backwardAcross = entry(
  "columnSoftmaxBackward",
  "Tensor! output, Tensor gradient, Tensor result, int dim, bool isLogarithm",
);

/** Fewer columns than this would leave most of a vector idle, so they are copied into rows. */
const FEWEST_COLUMNS = 8;

/** "attention" is "softmax" along the last dimension, except that a row of nothing but -Infinity gives zeros. */
type Variant = "softmax" | "logSoftmax" | "attention";

type Kernel = (output: Tensor, operands: Tensor[]) => void;

function swapped(tensor: Tensor, dim: number): Tensor {
  const swap = (values: Sizes): Sizes => values.with(dim, values[values.length - 1]).with(-1, values[dim]);
  return viewOf(tensor, swap(tensor.sizes), swap(tensor.strides));
}

/** Runs one of two kernels on contiguous operands, for a result like the first input. */
function along(dim: number, inputs: Tensor[], onRows: Kernel, onColumns: Kernel): Tensor {
  const { dtype, sizes } = inputs[0];
  const columns = elementCount(sizes.slice(dim + 1));
  const isMoved = dim < sizes.length - 1 && columns < FEWEST_COLUMNS;
  const operands = inputs.map((input) =>
    asContiguous(isMoved ? swapped(input, dim) : input, computeType(dtype)),
  );
  const output = allocate(operands[0].sizes, operands[0].dtype, deviceOf(operands[0]));
  (columns < FEWEST_COLUMNS ? onRows : onColumns)(output, operands);
  return isMoved ? copyOf(swapped(output, dim), dtype) : asType(output, dtype);
}

function derivative(result: Tensor, dim: number, isLogarithm: boolean): Backward {
  const onRows: Kernel = (output, [gradient, values]) => backward(output, gradient, values, isLogarithm);
  const onColumns: Kernel = (output, [gradient, values]) =>
    backwardAcross(output, gradient, values, dim, isLogarithm);
  return (given) => {
    const gradient = given as Tensor;
    if (!recording) return [along(dim, [gradient, result], onRows, onColumns)];
    if (isLogarithm) return [sub(gradient, mul(exp(result), sum(gradient, dim, true)))];
    return [mul(result, sub(gradient, sum(mul(gradient, result), dim, true)))];
  };
}

/** The input is of a floating type. */
export function softmaxAlong(input: Tensor, given: number, variant: Variant): Tensor {
  const dim = resolveDim(given, input.ndim);
  const isLogarithm = variant === "logSoftmax";
  const onRows: Kernel = (output, [values]) => forward(output, values, isLogarithm, variant === "attention");
  const onColumns: Kernel = (output, [values]) => forwardAcross(output, values, dim, isLogarithm);
  return differentiable(
    isLogarithm ? "logSoftmax" : "softmax",
    [input],
    () => along(dim, [input], onRows, onColumns),
    (result) => derivative(save(result), dim, isLogarithm),
  );
}
