// Losses for predicting numbers. The input and the target broadcast.
import { operation } from "../../declaration/operation.ts";
import { INPUT, optional, real } from "../../declaration/parameters.ts";
import { inType } from "../../drivers/precision.ts";
import { checkParameter } from "../../drivers/sampling.ts";
import { areEqual, shapeText } from "../../layout/shape.ts";
import { abs, mul, sub } from "../../operations/arithmetic.ts";
import { div } from "../../operations/division.ts";
import { clamp } from "../../operations/rounding.ts";
import { sum } from "../../operations/sums.ts";
import { broadcastTo } from "../../operations/views.ts";
import type { Tensor } from "../../tensor.ts";
import { TARGET, WEIGHT, lossKernel, promoted, weighted } from "../support/paired-loss.ts";
import { REDUCE, REDUCTION, SIZE_AVERAGE, chosen, reduced, type Reduction } from "../support/reduction.ts";

const PARAMETERS = [INPUT, TARGET, SIZE_AVERAGE, REDUCE, REDUCTION] as const;

const squaredError = lossKernel(
  "mseLoss",
  "squaredError",
  (gradient, input, target) => mul(gradient, mul(sub(input, target), 2)),
  (gradient, input, target) => mul(gradient, mul(sub(target, input), 2)),
);

const warned = new Set<string>();

/** A column against a vector compares every pair, which is nearly always a slip. Each such case is reported once. */
function compared(name: string, ...given: Parameters<typeof promoted>): Tensor {
  const loss = promoted(...given);
  const [input, target] = given;
  if (areEqual(input.sizes, target.sizes)) return loss;
  const warning =
    `Warning: ${name}: the input is ${shapeText(input.sizes)} and the target ${shapeText(target.sizes)}, so they are ` +
    "broadcast, which is likely to give a wrong loss. Give them the same shape";
  if (!warned.has(warning)) console.warn(warning);
  warned.add(warning);
  return loss;
}

function reducedByWeight(losses: Tensor, weight: Tensor | null, reduction: Reduction): Tensor {
  const terms = weighted(losses, weight);
  if (!weight || reduction !== "mean") return reduced(terms, reduction);
  return div(sum(terms), sum(broadcastTo(inType(weight, terms.dtype), terms.sizes)));
}

function huber(input: Tensor, target: Tensor, delta: number): Tensor {
  const error = sub(input, target);
  const slope = clamp(error, -delta, delta);
  return mul(slope, sub(error, mul(slope, 0.5)));
}

/**
 * The squared error. With `weight`, "mean" is the weighted mean.
 * @example torch.nn.functional.mseLoss(torch.tensor([1, 5]), torch.tensor([0, 2])) // 5
 */
export const mseLoss = operation("mseLoss", {
  parameters: [...PARAMETERS, WEIGHT],
  run: (input, target, sizeAverage, reduce, reduction, weight): Tensor =>
    compared("mseLoss", input, target, [weight], (x, y) =>
      reducedByWeight(squaredError(x, y), weight, chosen(sizeAverage, reduce, reduction)),
    ),
});

/**
 * The absolute error. With `weight`, "mean" is the weighted mean.
 * @example torch.nn.functional.l1Loss(torch.tensor([1, 5]), torch.tensor([0, 2]), { reduction: "none" }) // [1, 3]
 */
export const l1Loss = operation("l1Loss", {
  parameters: [...PARAMETERS, WEIGHT],
  run: (input, target, sizeAverage, reduce, reduction, weight): Tensor =>
    compared("l1Loss", input, target, [weight], (x, y) =>
      reducedByWeight(abs(sub(x, y)), weight, chosen(sizeAverage, reduce, reduction)),
    ),
});

/**
 * `error ** 2 / (2 * beta)` for an error below `beta`, and from there a line of slope 1.
 * @example torch.nn.functional.smoothL1Loss(torch.tensor([0.5, 3]), torch.zeros(2), { reduction: "none" }) // [0.125, 2.5]
 */
export const smoothL1Loss = operation("smoothL1Loss", {
  parameters: [...PARAMETERS, optional(real("beta"), 1)],
  run(input, target, sizeAverage, reduce, reduction, beta): Tensor {
    checkParameter("beta", beta, beta >= 0, "at least 0");
    return compared("smoothL1Loss", input, target, [], (x, y) =>
      reduced(
        beta === 0 ? abs(sub(x, y)) : div(huber(x, y, beta), beta),
        chosen(sizeAverage, reduce, reduction),
      ),
    );
  },
});

/**
 * `error ** 2 / 2` for an error below `delta`, and from there a line of slope `delta`.
 * @example torch.nn.functional.huberLoss(torch.tensor([1, 5]), torch.zeros(2), "none", 2) // [0.5, 8]
 */
export const huberLoss = operation("huberLoss", {
  parameters: [INPUT, TARGET, REDUCTION, optional(real("delta"), 1), WEIGHT],
  run(input, target, reduction, delta, weight): Tensor {
    checkParameter("delta", delta, delta > 0, "above 0");
    return compared("huberLoss", input, target, [weight], (x, y) =>
      reduced(weighted(huber(x, y, delta), weight), reduction),
    );
  },
});
