// The loss of class labels. It is linear in the scores, so it and its derivative are each other's derivative.
import { isInteger } from "../../../protocol/dtype.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { asContiguous, filled } from "../../elements/copy.ts";
import { NO_DIMENSIONS, type Sizes } from "../../layout/shape.ts";
import { reply } from "../../native/call.ts";
import { entry } from "../../native/entry.ts";
import { allocate, deviceOf, type Tensor } from "../../tensor.ts";
import { promoteTypes } from "../../types/promotion.ts";
import type { Reduction } from "./reduction.ts";

const forward = entry(
  "classLoss",
  "Tensor!? output, Tensor input, Tensor target, Tensor? weight, int ignoreIndex",
);
const backward = entry(
  "classLossBackward",
  "Tensor! output, Tensor gradient, Tensor target, Tensor? weight, int ignoreIndex, float divisor",
);

/** The tensors are contiguous, and `weight` has the scores' type. */
export interface Labels {
  readonly target: Tensor;
  readonly weight: Tensor | null;
  readonly ignoreIndex: number;
  readonly reduction: Reduction;
}

/** Int or Long, and contiguous. What is not an integer is left for the kernel to refuse. */
export function asIndices(tensor: Tensor): Tensor {
  const { dtype } = tensor;
  return asContiguous(tensor, isInteger(dtype) && dtype !== "int32" ? promoteTypes(dtype, "int64") : dtype);
}

function saveLabels(labels: Labels): Labels {
  return { ...labels, target: save(labels.target), weight: save(labels.weight) };
}

function spreadOverClasses(gradient: Tensor, sizes: Sizes, labels: Labels, divisor: number): Tensor {
  return differentiable(
    "nllLoss",
    [gradient],
    () => {
      const output = allocate(sizes, gradient.dtype, deviceOf(labels.target), true);
      backward(output, gradient, labels.target, labels.weight, labels.ignoreIndex, divisor);
      return output;
    },
    () => {
      const saved = saveLabels(labels);
      return (slopes) => [labelLoss(slopes as Tensor, saved).loss];
    },
  );
}

/** For float32 or float64 scores of shape `[samples, classes]`. `divisor` is what the sum was divided by. */
export function labelLoss(scores: Tensor, labels: Labels): { loss: Tensor; divisor: number } {
  const { sizes, dtype } = scores;
  let divisor = 1;
  const loss = differentiable(
    "nllLoss",
    [scores],
    () => {
      const each = labels.reduction === "none" ? allocate([sizes[0]], dtype, deviceOf(scores)) : null;
      forward(each, scores, labels.target, labels.weight, labels.ignoreIndex);
      if (labels.reduction === "mean") divisor = reply(1);
      return each ?? filled(NO_DIMENSIONS, reply(0) / divisor, dtype, deviceOf(scores));
    },
    () => {
      const saved = saveLabels(labels);
      return (gradient) => [spreadOverClasses(gradient as Tensor, sizes, saved, divisor)];
    },
  );
  return { loss, divisor };
}
