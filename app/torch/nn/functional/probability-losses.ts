// Losses whose target is a probability for each element.
import { operation } from "../../declaration/operation.ts";
import { INPUT, choice, flag, optional, tensor } from "../../declaration/parameters.ts";
import { areEqual } from "../../layout/shape.ts";
import { mul, neg, sub } from "../../operations/arithmetic.ts";
import { where } from "../../operations/ternary.ts";
import { eq } from "../../operations/comparison.ts";
import { div } from "../../operations/division.ts";
import { exp, log, log1p, sigmoid } from "../../operations/exponential.ts";
import { clamp } from "../../operations/rounding.ts";
import { sum } from "../../operations/sums.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { TARGET, WEIGHT, lossKernel, promoted, weighted } from "../support/paired-loss.ts";
import { REDUCE, REDUCTION, SIZE_AVERAGE, chosen, reduced } from "../support/reduction.ts";
import { logsigmoid } from "./gates.ts";

const PARAMETERS = [INPUT, TARGET, WEIGHT, SIZE_AVERAGE, REDUCE, REDUCTION] as const;

const binaryLoss = lossKernel(
  "binaryCrossEntropy",
  "binaryLoss",
  (gradient, input, target) =>
    div(mul(gradient, sub(input, target)), clamp(mul(input, sub(1, input)), 1e-12)),
  (gradient, input) => mul(gradient, sub(log1p(neg(input)), log(input))),
);

const logitLoss = lossKernel(
  "binaryCrossEntropyWithLogits",
  "logitLoss",
  (gradient, input, target) => mul(gradient, sub(sigmoid(input), target)),
  (gradient, input) => neg(mul(gradient, input)),
);

function checkSameShape(input: Tensor, target: Tensor): void {
  if (areEqual(input.sizes, target.sizes)) return;
  throw new RangeError(
    `expected target to have the shape of the input, ${describe(input)}, but got ${describe(target)}`,
  );
}

/**
 * `-(y .* log(x) + (1 - y) .* log(1 - x))`, for probabilities `x` and `y`. Each logarithm is at least -100.
 * @example torch.nn.functional.binaryCrossEntropy(torch.tensor([0.5, 0]), torch.ones(2), { reduction: "none" }) // [0.6931, 100]
 */
export const binaryCrossEntropy = operation("binaryCrossEntropy", {
  parameters: PARAMETERS,
  run(input, target, weight, sizeAverage, reduce, reduction): Tensor {
    checkSameShape(input, target);
    return promoted(input, target, [weight], (x, y) =>
      reduced(weighted(binaryLoss(x, y), weight), chosen(sizeAverage, reduce, reduction)),
    );
  },
});

/**
 * `binaryCrossEntropy` of the input's sigmoid, without loss of digits. `posWeight` scales the first term.
 * @example torch.nn.functional.binaryCrossEntropyWithLogits(torch.tensor([-1000]), torch.ones(1)) // 1000
 */
export const binaryCrossEntropyWithLogits = operation("binaryCrossEntropyWithLogits", {
  parameters: [...PARAMETERS, optional(tensor("posWeight"))],
  run(input, target, weight, sizeAverage, reduce, reduction, posWeight): Tensor {
    checkSameShape(input, target);
    return promoted(input, target, [weight, posWeight], (x, y) => {
      const losses = posWeight
        ? sub(mul(sub(y, 1), logsigmoid(neg(x))), mul(weighted(y, posWeight, "posWeight"), logsigmoid(x)))
        : logitLoss(x, y);
      return reduced(weighted(losses, weight), chosen(sizeAverage, reduce, reduction));
    });
  },
});

/**
 * The Kullback-Leibler terms `y .* (log(y) - x)`, for log-probabilities `x`. With `logTarget`, the target holds `log(y)`.
 * The divergence itself is "batchmean": the sum, over the size of the first dimension.
 * @example torch.nn.functional.klDiv(torch.tensor([[0.5, 0.5]]).log(), torch.tensor([[1, 0]]), { reduction: "batchmean" }) // 0.6931
 */
export const klDiv = operation("klDiv", {
  parameters: [
    INPUT,
    TARGET,
    SIZE_AVERAGE,
    REDUCE,
    optional(choice("reduction", ["none", "mean", "sum", "batchmean"]), "mean"),
    optional(flag("logTarget"), false),
  ],
  run: (input, target, sizeAverage, reduce, given, logTarget): Tensor =>
    promoted(input, target, [], (x, y) => {
      const losses = logTarget ? mul(exp(y), sub(y, x)) : mul(y, sub(log(where(eq(y, 0), 1, y)), x));
      const reduction = chosen(sizeAverage, reduce, given);
      return reduction === "batchmean" ? div(sum(losses), x.sizes[0] ?? 1) : reduced(losses, reduction);
    }),
});
