import { INPUT, choice, flag, optional, real, tensor, whole } from "../../declaration/parameters.ts";
import { WEIGHT } from "../support/paired-loss.ts";
import { REDUCE, REDUCTION, SIZE_AVERAGE } from "../support/reduction.ts";
import { F } from "./functions.ts";
import { stateless } from "./stateless.ts";

const LOSS = { inputs: [INPUT, tensor("target")], shown: () => ({}) } as const;
const REDUCING = [SIZE_AVERAGE, REDUCE, REDUCTION] as const;
const CLASSES = [WEIGHT, SIZE_AVERAGE, optional(whole("ignoreIndex"), -100), REDUCE, REDUCTION] as const;

/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
export const CrossEntropyLoss = stateless(
  "CrossEntropyLoss",
  F.crossEntropy,
  [...CLASSES, optional(real("labelSmoothing"), 0)],
  LOSS,
);

/** The loss of log probabilities against class labels. */
export const NLLLoss = stateless("NLLLoss", F.nllLoss, CLASSES, LOSS);

/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
export const MSELoss = stateless("MSELoss", F.mseLoss, REDUCING, LOSS);

/** The absolute error. */
export const L1Loss = stateless("L1Loss", F.l1Loss, REDUCING, LOSS);

/** The absolute error, made quadratic within `beta` of zero. */
export const SmoothL1Loss = stateless(
  "SmoothL1Loss",
  F.smoothL1Loss,
  [...REDUCING, optional(real("beta"), 1)],
  LOSS,
);

/** Half the squared error within `delta` of zero, and linear beyond. */
export const HuberLoss = stateless("HuberLoss", F.huberLoss, [REDUCTION, optional(real("delta"), 1)], LOSS);

/** The cross-entropy of probabilities against targets from 0 to 1. */
export const BCELoss = stateless("BCELoss", F.binaryCrossEntropy, [WEIGHT, ...REDUCING], LOSS);

/** The same for scores, without the rounding of a separate sigmoid. */
export const BCEWithLogitsLoss = stateless(
  "BCEWithLogitsLoss",
  F.binaryCrossEntropyWithLogits,
  [WEIGHT, ...REDUCING, optional(tensor("posWeight"))],
  LOSS,
);

/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
export const KLDivLoss = stateless(
  "KLDivLoss",
  F.klDiv,
  [
    SIZE_AVERAGE,
    REDUCE,
    optional(choice("reduction", ["none", "mean", "sum", "batchmean"]), "mean"),
    optional(flag("logTarget"), false),
  ],
  LOSS,
);
