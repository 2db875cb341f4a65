// Layers that bring values to mean 0 and variance 1, and then scale and shift them.
import { isFloating, type DType } from "../../../protocol/dtype.ts";
import { elementCount } from "../../../protocol/view-geometry.ts";
import { isTracked } from "../../autograd/recording.ts";
import { operation } from "../../declaration/operation.ts";
import { INPUT, flag, optional, real, tensor, whole, wholes } from "../../declaration/parameters.ts";
import { elementwise } from "../../drivers/elementwise.ts";
import { floatingTypeOf, inType } from "../../drivers/precision.ts";
import { checkParameter } from "../../drivers/sampling.ts";
import { copyInto, copyOf } from "../../elements/copy.ts";
import { areEqual, shapeText, type Sizes } from "../../layout/shape.ts";
import { checkWritable } from "../../layout/strides.ts";
import { add, mul } from "../../operations/arithmetic.ts";
import { clone } from "../../operations/conversion.ts";
import { reshape } from "../../operations/reshaping.ts";
import { allocate, describe, deviceOf, type Tensor } from "../../tensor.ts";
import { computeType } from "../../types/promotion.ts";
import { FLOAT32_EPSILON } from "../../types/scalar.ts";
import { alongChannels, normalizedChannels, normalizedRows, type Moments } from "../support/normalized.ts";

const blend = elementwise("lerp");

const NORMALIZED_SHAPE = wholes("normalizedShape");
const WEIGHT = optional(tensor("weight"));
const BIAS = optional(tensor("bias"));
const EPS = optional(real("eps"), 1e-5);

/** Checks that each of the others has this shape, and gives the result's type. A half input may have float32 weights. */
function checkedType(input: Tensor, sizes: Sizes, others: Record<string, Tensor | null>): DType {
  for (const [name, other] of Object.entries(others)) {
    if (!other || areEqual(other.sizes, sizes)) continue;
    throw new RangeError(
      `expected ${name} to have the shape ${shapeText(sizes)} for the input ${describe(input)}, but got ${describe(other)}`,
    );
  }
  const dtype = floatingTypeOf(input, ...Object.values(others));
  return computeType(input.dtype) === dtype ? input.dtype : dtype;
}

function overLast(
  input: Tensor,
  shape: Sizes,
  weight: Tensor | null,
  bias: Tensor | null,
  eps: number | null,
  isCentred: boolean,
): Tensor {
  if (shape.length === 0 || !areEqual(input.sizes.slice(-shape.length), shape))
    throw new RangeError(
      `expected normalizedShape to be the last sizes of ${describe(input)}, but got ${shapeText(shape)}`,
    );
  const dtype = checkedType(input, shape, { weight, bias });
  const working = computeType(dtype);
  // The default `eps` depends on the type and is part of the model, so a float32 weight keeps float32's even for a
  // float64 input.
  const isSingle = working === "float32" || (weight !== null && computeType(weight.dtype) === "float32");
  const scaling = {
    weight: inType(weight, working),
    bias: inType(bias, working),
    eps: eps ?? (isSingle ? FLOAT32_EPSILON : Number.EPSILON),
  };
  return inType(normalizedRows(inType(input, working), shape.length, scaling, isCentred), dtype);
}

/**
 * Normalises over the last dimensions, whose sizes are `normalizedShape`. `weight` and `bias` have that shape.
 * @example torch.nn.functional.layerNorm(torch.tensor([[1, 3], [10, 50]]), [2]) // [[-1, 1], [-1, 1]]
 */
export const layerNorm = operation("layerNorm", {
  parameters: [INPUT, NORMALIZED_SHAPE, WEIGHT, BIAS, EPS],
  run: (input, shape, weight, bias, eps): Tensor => overLast(input, shape, weight, bias, eps, true),
});

/**
 * Divides by the root mean square over the last dimensions. `eps` defaults to the precision of the type computed in.
 * @example torch.nn.functional.rmsNorm(torch.tensor([1, 7]), [2]) // [0.2, 1.4]
 */
export const rmsNorm = operation("rmsNorm", {
  parameters: [INPUT, NORMALIZED_SHAPE, WEIGHT, optional(real("eps"))],
  run: (input, shape, weight, eps): Tensor => overLast(input, shape, weight, null, eps, false),
});

function channelsOf(input: Tensor): number {
  if (input.ndim >= 2) return input.sizes[1];
  throw new RangeError(`expected input to be [samples, channels, ...], but got ${describe(input)}`);
}

function scaledByChannel(values: Tensor, weight: Tensor | null, bias: Tensor | null): Tensor {
  const scaled = weight ? mul(values, alongChannels(weight, values)) : values;
  return bias ? add(scaled, alongChannels(bias, values)) : scaled;
}

/**
 * Splits the channels of `[samples, channels, ...]` into groups, and normalises each group of each sample.
 * `weight` and `bias` have an element for each channel.
 * @example torch.nn.functional.groupNorm(torch.tensor([[1, 3, 10, 50]]), 2) // [[-1, 1, -1, 1]]
 */
export const groupNorm = operation("groupNorm", {
  parameters: [INPUT, whole("numGroups"), WEIGHT, BIAS, EPS],
  run(input, groups, weight, bias, eps): Tensor {
    const channels = channelsOf(input);
    checkParameter(
      "numGroups",
      groups,
      groups > 0 && channels % groups === 0,
      `a divisor of the ${channels} channels`,
    );
    const dtype = checkedType(input, [channels], { weight, bias });
    const grouped = reshape(inType(input, computeType(dtype)), [
      input.sizes[0],
      groups,
      elementCount(input.sizes.slice(1)) / groups,
    ]);
    const normal = normalizedRows(grouped, 1, { weight: null, bias: null, eps }, true);
    return inType(scaledByChannel(reshape(normal, input.sizes), weight, bias), dtype);
  },
});

function checkRunning(mean: Tensor | null, variance: Tensor | null, training: boolean): void {
  if (!mean && !variance && training) return;
  if (!mean || !variance)
    throw new TypeError(
      `expected both runningMean and runningVar${training ? ", or neither" : ", unless training"}`,
    );
  for (const running of [mean, variance]) {
    if (isTracked(running)) throw new TypeError("the running statistics have no derivative; use detach()");
    if (!training) continue;
    checkWritable(running);
    if (!isFloating(running.dtype))
      throw new TypeError(`expected running statistics of a floating type, but got ${describe(running)}`);
  }
}

/**
 * Normalises each channel of `[samples, channels, ...]` by the running statistics. In `training` it uses the batch's own,
 * and moves the running ones towards them in place, by the share `momentum`.
 * @example torch.nn.functional.batchNorm(torch.tensor([[1, 10], [3, 50]]), { training: true }) // [[-1, -1], [1, 1]]
 * @example torch.nn.functional.batchNorm(torch.tensor([[7]]), torch.tensor([1]), torch.tensor([4])) // [[3]]
 */
export const batchNorm = operation("batchNorm", {
  parameters: [
    INPUT,
    optional(tensor("runningMean")),
    optional(tensor("runningVar")),
    WEIGHT,
    BIAS,
    optional(flag("training"), false),
    optional(real("momentum"), 0.1),
    EPS,
  ],
  run(input, runningMean, runningVar, weight, bias, training, momentum, eps): Tensor {
    const channels = areEqual(input.sizes, [0]) ? 0 : channelsOf(input);
    const dtype = checkedType(input, [channels], { runningMean, runningVar, weight, bias });
    checkRunning(runningMean, runningVar, training);
    checkParameter("eps", eps, eps >= 0, "at least 0");
    if (input.numel() === 0) return inType(scaledByChannel(clone(input), weight, bias), dtype);
    const count = input.numel() / channels;
    if (training && count === 1)
      throw new RangeError(
        `expected more than one value for each channel in training, but got ${describe(input)}`,
      );

    const working = computeType(dtype);
    const start = (running: Tensor | null): Tensor =>
      running && !training ? copyOf(running, working) : allocate([channels], working, deviceOf(input));
    const moments: Moments = [start(runningMean), start(runningVar)];
    const scaling = { weight: inType(weight, working), bias: inType(bias, working), eps };
    const result = normalizedChannels(inType(input, working), moments, scaling, training);
    if (training && runningMean && runningVar) {
      copyInto(runningMean, blend([runningMean, moments[0], momentum], working));
      copyInto(runningVar, blend([runningVar, mul(moments[1], count / (count - 1)), momentum], working));
    }
    return inType(result, dtype);
  },
});
