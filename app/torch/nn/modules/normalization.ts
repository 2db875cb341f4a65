import { flag, optional, real, wholes, type INPUT } from "../../declaration/parameters.ts";
import type { PublicTensor } from "../../methods.ts";
import { describe } from "../../tensor.ts";
import { BIAS, PLACEMENT, checkDivides, count, nullable, positive, refusal } from "./arguments.ts";
import { F } from "./functions.ts";
import { parameterOf, zerosOf, layer, type LayerClass } from "./layer.ts";
import { internalsOf } from "./internals.ts";
import { FLOAT32_EPSILON } from "../../types/scalar.ts";
import { python, settingsText } from "./printing.ts";

const EPS = optional(real("eps"), 1e-5);
const AFFINE = optional(flag("affine"), true);
const ELEMENTWISE_AFFINE = optional(flag("elementwiseAffine"), true);
const BATCH_NORM = [
  count("numFeatures"),
  EPS,
  nullable(real("momentum"), 0.1),
  AFFINE,
  optional(flag("trackRunningStats"), true),
  ...PLACEMENT,
] as const;

type Scaling = Record<"weight" | "bias", PublicTensor | null>;
type BatchState = Scaling & Record<"runningMean" | "runningVar" | "numBatchesTracked", PublicTensor | null>;

function resetScaling({ weight, bias }: Partial<Scaling>): void {
  weight?.fill_(1);
  bias?.zero_();
}

function batchNorm(
  name: string,
  ranks: readonly number[],
): LayerClass<typeof BATCH_NORM, BatchState, readonly [typeof INPUT], PublicTensor> {
  return layer(name, {
    parameters: BATCH_NORM,
    create: ({ numFeatures, affine, trackRunningStats, dtype }): BatchState => ({
      weight: affine ? parameterOf([numFeatures], dtype) : null,
      bias: affine ? parameterOf([numFeatures], dtype) : null,
      runningMean: trackRunningStats ? zerosOf([numFeatures], dtype) : null,
      runningVar: trackRunningStats ? zerosOf([numFeatures], dtype) : null,
      numBatchesTracked: trackRunningStats ? zerosOf([], "int64") : null,
    }),
    buffers: ["runningMean", "runningVar", "numBatchesTracked"],
    reset(self) {
      resetScaling(self);
      self.runningMean?.zero_();
      self.runningVar?.fill_(1);
      self.numBatchesTracked?.zero_();
    },
    describe: ({ numFeatures, eps, momentum, affine, trackRunningStats }) =>
      `${numFeatures}, ${settingsText({ eps, momentum, affine, trackRunningStats })}`,
    forward(self, input) {
      const { training, trackRunningStats, numBatchesTracked, weight, bias, eps } = self;
      if (!ranks.includes(input.ndim))
        throw refusal(
          name,
          `expected input to have ${ranks.join(" or ")} dimensions, but got ${describe(input)}`,
        );
      const [mean, variance] =
        training && !trackRunningStats ? [null, null] : [self.runningMean, self.runningVar];
      const counter = training && trackRunningStats ? numBatchesTracked : null;
      const momentum = self.momentum ?? (counter ? 1 / (Number(counter) + 1) : 0);
      const output = F.batchNorm(input, mean, variance, weight, bias, training || !mean, momentum, eps);
      counter?.add_(1);
      return output;
    },
  });
}

/**
 * Normalises each channel of `[batch, channels]` or `[batch, channels, length]`: by the batch's statistics in training,
 * and otherwise by their running averages. A `momentum` of null weighs all batches alike.
 * @example torch.nn.BatchNorm1d(1)(torch.tensor([[1], [3]])) // [[-1], [1]]
 */
export const BatchNorm1d = batchNorm("BatchNorm1d", [2, 3]);

/** The same for `[batch, channels, height, width]`. */
export const BatchNorm2d = batchNorm("BatchNorm2d", [4]);

/** The same for `[batch, channels, depth, height, width]`. */
export const BatchNorm3d = batchNorm("BatchNorm3d", [5]);

/**
 * Normalises each sample over its last dimensions.
 * @example torch.nn.LayerNorm(2)(torch.tensor([1, 3])) // [-1, 1]
 */
export const LayerNorm = layer("LayerNorm", {
  parameters: [wholes("normalizedShape"), EPS, ELEMENTWISE_AFFINE, BIAS, ...PLACEMENT],
  create: ({ normalizedShape, elementwiseAffine, bias, dtype }) => ({
    weight: elementwiseAffine ? parameterOf(normalizedShape, dtype) : null,
    bias: elementwiseAffine && bias ? parameterOf(normalizedShape, dtype) : null,
  }),
  reset: (self) => resetScaling(self),
  describe: ({ normalizedShape, eps, elementwiseAffine }) =>
    `${python(normalizedShape)}, ${settingsText({ eps, elementwiseAffine })}`,
  forward: ({ normalizedShape, weight, bias, eps }, input) =>
    F.layerNorm(input, normalizedShape, weight, bias, eps),
});

/** Divides each sample by the root of its mean square over its last dimensions. */
export const RMSNorm = layer("RMSNorm", {
  parameters: [wholes("normalizedShape"), optional(real("eps")), ELEMENTWISE_AFFINE, ...PLACEMENT],
  create: ({ normalizedShape, elementwiseAffine, dtype }) => ({
    weight: elementwiseAffine ? parameterOf(normalizedShape, dtype) : null,
  }),
  reset: (self) => resetScaling(self),
  describe: ({ normalizedShape, eps, elementwiseAffine }) =>
    `${python(normalizedShape)}, ${settingsText({ eps, elementwiseAffine })}`,
  forward(self, input) {
    const { normalizedShape, weight, eps } = self;
    const isSingle = !weight && (internalsOf(self).dtype ?? "float64") !== "float64";
    return F.rmsNorm(input, normalizedShape, weight, eps ?? (isSingle ? FLOAT32_EPSILON : null));
  },
});

/** Normalises each sample over groups of its channels. */
export const GroupNorm = layer("GroupNorm", {
  parameters: [positive("numGroups"), count("numChannels"), EPS, AFFINE, ...PLACEMENT],
  create({ numGroups, numChannels, affine, dtype }): Scaling {
    checkDivides("numGroups", numGroups, "numChannels", numChannels);
    return {
      weight: affine ? parameterOf([numChannels], dtype) : null,
      bias: affine ? parameterOf([numChannels], dtype) : null,
    };
  },
  reset: (self) => resetScaling(self),
  describe: ({ numGroups, numChannels, eps, affine }) =>
    `${numGroups}, ${numChannels}, ${settingsText({ eps, affine })}`,
  forward: ({ numGroups, weight, bias, eps }, input) => F.groupNorm(input, numGroups, weight, bias, eps),
});
