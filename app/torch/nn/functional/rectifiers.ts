// Activations that pass positive numbers on, and flatten the others.
import { recording } from "../../autograd/mode.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { operation } from "../../declaration/operation.ts";
import { INPUT, optional, real } from "../../declaration/parameters.ts";
import { elementwise } from "../../drivers/elementwise.ts";
import { checkParameter } from "../../drivers/sampling.ts";
import { mul, relu as plainRelu } from "../../operations/arithmetic.ts";
import { where } from "../../operations/ternary.ts";
import { ge, gt, le } from "../../operations/comparison.ts";
import { exp, sigmoid } from "../../operations/exponential.ts";
import { logicalOr } from "../../operations/logic.ts";
import { clamp } from "../../operations/rounding.ts";
import type { Tensor } from "../../tensor.ts";
import { floatingType, widened } from "../../types/promotion.ts";
import { activation, INPLACE, perhapsInPlace } from "../support/activation.ts";

/**
 * Each element, or zero where it is negative.
 * @example torch.nn.functional.relu(torch.tensor([-1, 2])) // [0, 2]
 */
export const relu = operation("relu", {
  parameters: [INPUT, INPLACE],
  run: (input, inplace): Tensor =>
    perhapsInPlace(input, inplace, (out) => (out ? plainRelu(input, { out }) : plainRelu(input))),
});

const leaky = activation("leakyRelu", (gradient, input, slope) =>
  where(gt(input, 0), gradient, mul(gradient, slope)),
);

/**
 * Each element, times `negativeSlope` where it is negative.
 * @example torch.nn.functional.leakyRelu(torch.tensor([-1, 2]), 0.1) // [-0.1, 2]
 */
export const leakyRelu = operation("leakyRelu", {
  parameters: [INPUT, optional(real("negativeSlope"), 0.01), INPLACE],
  run: (input, negativeSlope, inplace): Tensor => leaky(input, inplace, negativeSlope),
});

const exponentialUnit = activation("elu", (gradient, input, alpha) =>
  mul(gradient, where(le(input, 0), mul(exp(clamp(input, null, 0)), alpha), 1)),
);

/**
 * Each element, or `alpha * (exp(x) - 1)` where it is negative.
 * @example torch.nn.functional.elu(torch.tensor([-1, 2])) // [-0.6321, 2]
 */
export const elu = operation("elu", {
  parameters: [INPUT, optional(real("alpha"), 1), INPLACE],
  run: (input, alpha, inplace): Tensor => exponentialUnit(input, inplace, alpha),
});

const softplusKernel = elementwise("softplus");
const softplusBackward = elementwise("softplusBackward");

/**
 * `log(1 + exp(beta * x)) / beta`, or `x` itself where `beta * x` is above `threshold`.
 * @example torch.nn.functional.softplus(torch.tensor([0, 100])) // [0.6931, 100]
 */
export const softplus = operation("softplus", {
  parameters: [INPUT, optional(real("beta"), 1), optional(real("threshold"), 20)],
  derivative: {
    input:
      ({ input, beta, threshold }) =>
      (gradient) => {
        const scaled = beta === 1 ? input : mul(input, beta);
        if (!recording) return softplusBackward([gradient, scaled, threshold], gradient.dtype);
        return where(gt(scaled, threshold), gradient, mul(gradient, sigmoid(scaled)));
      },
  },
  run: (input, beta, threshold, target): Tensor =>
    softplusKernel([input, beta, threshold], floatingType(widened(input.dtype)), target),
});

/** Unlike `clamp`, it has no slope at the limits themselves. */
function limited(input: Tensor, lowest: number, highest: number, inplace: boolean): Tensor {
  return perhapsInPlace(input, inplace, (out) =>
    differentiable(
      "hardtanh",
      [input],
      () => clamp(input, lowest, highest, { out }),
      () => {
        const saved = save(input);
        return (gradient) => [where(logicalOr(le(saved, lowest), ge(saved, highest)), 0, gradient as Tensor)];
      },
    ),
  );
}

/**
 * Each element, kept between `minVal` and `maxVal`.
 * @example torch.nn.functional.hardtanh(torch.tensor([-3, 0.5, 3])) // [-1, 0.5, 1]
 */
export const hardtanh = operation("hardtanh", {
  parameters: [INPUT, optional(real("minVal"), -1), optional(real("maxVal"), 1), INPLACE],
  run(input, minVal, maxVal, inplace): Tensor {
    checkParameter("minVal", minVal, minVal <= maxVal, `at most maxVal, which is ${maxVal}`);
    return limited(input, minVal, maxVal, inplace);
  },
});

/**
 * Each element, kept between 0 and 6.
 * @example torch.nn.functional.relu6(torch.tensor([-1, 2, 9])) // [0, 2, 6]
 */
export const relu6 = operation("relu6", {
  parameters: [INPUT, INPLACE],
  run: (input, inplace): Tensor => limited(input, 0, 6, inplace),
});
