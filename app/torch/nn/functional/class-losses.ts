// Losses for choosing one of several classes.
import { isFloating, isInteger, type DType } from "../../../protocol/dtype.ts";
import { elementCount } from "../../../protocol/view-geometry.ts";
import { isTracked } from "../../autograd/recording.ts";
import { operation } from "../../declaration/operation.ts";
import { INPUT, optional, real, tensor, whole } from "../../declaration/parameters.ts";
import { floatingTypeOf, inType } from "../../drivers/precision.ts";
import { checkParameter } from "../../drivers/sampling.ts";
import { softmaxAlong } from "../../drivers/softmax.ts";
import { asContiguous } from "../../elements/copy.ts";
import { areEqual, shapeText, type Sizes } from "../../layout/shape.ts";
import { add, mul, neg, sub } from "../../operations/arithmetic.ts";
import { where } from "../../operations/ternary.ts";
import { eq } from "../../operations/comparison.ts";
import { div } from "../../operations/division.ts";
import { flatten, reshape } from "../../operations/reshaping.ts";
import { sum } from "../../operations/sums.ts";
import { movedim } from "../../operations/views.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { computeType } from "../../types/promotion.ts";
import { asIndices, labelLoss, type Labels } from "../support/labels.ts";
import { REDUCE, REDUCTION, SIZE_AVERAGE, chosen, reduced, type Reduction } from "../support/reduction.ts";

const PARAMETERS = [
  INPUT,
  tensor("target"),
  optional(tensor("weight")),
  SIZE_AVERAGE,
  optional(whole("ignoreIndex"), -100),
  REDUCE,
  REDUCTION,
] as const;

/** The input's shape without its classes, which is that of the labels. */
function samplesOf({ sizes }: Tensor): Sizes {
  return sizes.toSpliced(sizes.length === 1 ? 0 : 1, 1);
}

/** As `[samples, classes]`. */
function asRows(tensor: Tensor, dtype: DType): Tensor {
  if (tensor.ndim === 2) return inType(tensor, dtype);
  const moved = tensor.ndim === 1 ? tensor : movedim(tensor, 1, -1);
  return inType(reshape(moved, [elementCount(samplesOf(tensor)), moved.size(-1)]), dtype);
}

function checkClasses(input: Tensor, weight: Tensor | null): void {
  if (input.ndim === 0)
    throw new RangeError(
      `expected input to be [classes] or [samples, classes, ...], but got ${describe(input)}`,
    );
  const classes = input.sizes[input.ndim === 1 ? 0 : 1];
  if (weight && !areEqual(weight.sizes, [classes]))
    throw new RangeError(`expected a weight for each of ${classes} classes, but got ${describe(weight)}`);
}

function checkLabels(input: Tensor, target: Tensor, weight: Tensor | null): void {
  const expected = samplesOf(input);
  if (!areEqual(target.sizes, expected) && !(input.ndim === 1 && areEqual(target.sizes, [1]))) {
    throw new RangeError(
      `expected target to be labels of shape ${shapeText(expected)} for the input ${describe(input)}, but got ${describe(target)}`,
    );
  }
  if (isTracked(weight)) throw new TypeError("weight has no derivative with class labels; use detach()");
}

/** With smoothing, that share of each sample's loss is its mean over all the classes. */
function smoothedLoss(scores: Tensor, labels: Labels, smoothing: number): Tensor {
  const { loss, divisor } = labelLoss(scores, labels);
  if (smoothing === 0) return loss;
  const { target, weight, ignoreIndex, reduction } = labels;
  const totals = sum(weight ? mul(scores, weight) : scores, 1);
  const counted = where(eq(flatten(target), ignoreIndex), 0, totals);
  const overall = reduction === "none" ? counted : div(sum(counted), divisor);
  return sub(mul(loss, 1 - smoothing), mul(overall, smoothing / scores.sizes[1]));
}

function lossOfLabels(
  name: string,
  scores: Tensor,
  target: Tensor,
  weight: Tensor | null,
  ignoreIndex: number,
  reduction: Reduction,
  smoothing = 0,
): Tensor {
  const labels = {
    target: asIndices(target),
    weight: weight && asContiguous(weight, scores.dtype),
    ignoreIndex,
    reduction,
  };
  try {
    return smoothedLoss(scores, labels, smoothing);
  } catch (error) {
    if (error instanceof TypeError && !isInteger(target.dtype))
      error.message = `${error.message.replaceAll("classLoss", name)}\nClass labels are integers: convert them with .long()`;
    throw error;
  }
}

function lossOfShares(scores: Tensor, shares: Tensor, weight: Tensor | null, smoothing: number): Tensor {
  const smoothed = smoothing === 0 ? shares : add(mul(shares, 1 - smoothing), smoothing / scores.sizes[1]);
  return neg(sum(mul(scores, weight ? mul(smoothed, weight) : smoothed), 1));
}

function finished(loss: Tensor, input: Tensor, dtype: DType): Tensor {
  return inType(loss.ndim === 0 || input.ndim === 2 ? loss : reshape(loss, samplesOf(input)), dtype);
}

/**
 * Minus the input at each sample's label, for log-probabilities of shape `[classes]` or `[samples, classes, ...]`.
 * `weight` scales each class, and "mean" divides by the labels' total weight. A label of `ignoreIndex` counts for nothing.
 * @example torch.nn.functional.nllLoss(torch.tensor([[-1, -2], [-3, -4]]), torch.LongTensor([0, 1])) // 2.5
 */
export const nllLoss = operation("nllLoss", {
  parameters: PARAMETERS,
  run(input, target, weight, sizeAverage, ignoreIndex, reduce, reduction): Tensor {
    checkClasses(input, weight);
    checkLabels(input, target, weight);
    const dtype = floatingTypeOf(input, weight);
    const scores = asRows(input, computeType(dtype));
    return finished(
      lossOfLabels("nllLoss", scores, target, weight, ignoreIndex, chosen(sizeAverage, reduce, reduction)),
      input,
      dtype,
    );
  },
});

/**
 * `nllLoss` of the `logSoftmax` of raw scores. A target of the input's own shape holds probabilities instead of labels.
 * `labelSmoothing` moves that share of the target evenly to all classes.
 * @example torch.nn.functional.crossEntropy(torch.zeros(1, 4), torch.LongTensor([2])) // 1.3863
 * @example torch.nn.functional.crossEntropy(torch.tensor([[0, 1]]), torch.tensor([[0.5, 0.5]])) // 0.8133
 */
export const crossEntropy = operation("crossEntropy", {
  parameters: [...PARAMETERS, optional(real("labelSmoothing"), 0)],
  run(input, target, weight, sizeAverage, ignoreIndex, reduce, given, smoothing): Tensor {
    checkParameter("labelSmoothing", smoothing, smoothing >= 0 && smoothing <= 1, "from 0 to 1");
    checkClasses(input, weight);
    const hasShares = areEqual(target.sizes, input.sizes);
    if (!hasShares) checkLabels(input, target, weight);
    else if (!isFloating(target.dtype))
      throw new TypeError(
        `a target of the input's shape holds probabilities, so expected a floating type, but got ${describe(target)}`,
      );
    else checkParameter("ignoreIndex", ignoreIndex, ignoreIndex < 0, "left out with probabilities");

    const reduction = chosen(sizeAverage, reduce, given);
    const dtype = floatingTypeOf(input, weight, hasShares ? target : null);
    const scores = softmaxAlong(asRows(input, computeType(dtype)), 1, "logSoftmax");
    const loss = hasShares
      ? reduced(lossOfShares(scores, asRows(target, scores.dtype), weight, smoothing), reduction)
      : lossOfLabels("crossEntropy", scores, target, weight, ignoreIndex, reduction, smoothing);
    return finished(loss, input, dtype);
  },
});
