// Activations that are an S-shaped curve, or that multiply by one.
import { operation } from "../../declaration/operation.ts";
import { INPUT, choice, optional, whole } from "../../declaration/parameters.ts";
import { existingDim } from "../../layout/shape.ts";
import { add, mul, neg, square, sub } from "../../operations/arithmetic.ts";
import { div } from "../../operations/division.ts";
import { erfc, exp, sigmoid as plainSigmoid } from "../../operations/exponential.ts";
import { tanh as plainTanh } from "../../operations/trigonometry.ts";
import { narrow } from "../../operations/views.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { activation, INPLACE } from "../support/activation.ts";
import { softplus } from "./rectifiers.ts";

/**
 * The same as `torch.sigmoid`.
 * @example torch.nn.functional.sigmoid(torch.tensor([0])) // [0.5]
 */
export const sigmoid = operation("sigmoid", {
  parameters: [INPUT],
  run: (input): Tensor => plainSigmoid(input),
});

/**
 * The same as `torch.tanh`.
 * @example torch.nn.functional.tanh(torch.tensor([1])) // [0.7616]
 */
export const tanh = operation("tanh", {
  parameters: [INPUT],
  run: (input): Tensor => plainTanh(input),
});

const logOfSigmoid = activation("logSigmoid", (gradient, input) => mul(gradient, plainSigmoid(neg(input))));

/**
 * The logarithm of the sigmoid, which stays finite far below zero.
 * @example torch.nn.functional.logsigmoid(torch.tensor([0, -1000])) // [-0.6931, -1000]
 */
export const logsigmoid = operation("logsigmoid", {
  parameters: [INPUT],
  run: (input): Tensor => logOfSigmoid(input),
});

/** The slope of `x * sigmoid(f)`, given `f` and `x * f'`. */
function gatedSlope(opening: Tensor, growth: Tensor): Tensor {
  const gate = plainSigmoid(opening);
  return mul(gate, add(mul(sub(1, gate), growth), 1));
}

const LINEAR = Math.sqrt(8 / Math.PI);
const CUBIC = LINEAR * 0.044715;

const GELUS = {
  none: activation("gelu", (gradient, input) => {
    const density = div(exp(mul(square(input), -0.5)), Math.sqrt(2 * Math.PI));
    return mul(gradient, add(mul(erfc(mul(input, -Math.SQRT1_2)), 0.5), mul(input, density)));
  }),
  tanh: activation("geluTanh", (gradient, input) => {
    const cubic = (weight: number): Tensor => mul(input, add(mul(square(input), weight), LINEAR));
    return mul(gradient, gatedSlope(cubic(CUBIC), cubic(3 * CUBIC)));
  }),
};

/**
 * Each element, times the chance that a standard normal number is below it. With `approximate` "tanh", that chance
 * is the estimate that GPT-2 uses.
 * @example torch.nn.functional.gelu(torch.tensor([-1, 1])) // [-0.1587, 0.8413]
 */
export const gelu = operation("gelu", {
  parameters: [INPUT, optional(choice("approximate", ["none", "tanh"]), "none")],
  run: (input, approximate): Tensor => GELUS[approximate](input),
});

const swish = activation("silu", (gradient, input) => mul(gradient, gatedSlope(input, input)));

/**
 * `x .* sigmoid(x)`.
 * @example torch.nn.functional.silu(torch.tensor([0, 1])) // [0, 0.7311]
 */
export const silu = operation("silu", {
  parameters: [INPUT, INPLACE],
  run: (input, inplace): Tensor => swish(input, inplace),
});

const gatedBySoftplus = activation("mish", (gradient, input) => {
  const gate = plainTanh(softplus(input));
  return mul(gradient, add(gate, mul(mul(input, plainSigmoid(input)), sub(1, square(gate)))));
});

/**
 * `x .* tanh(softplus(x))`.
 * @example torch.nn.functional.mish(torch.tensor([0, 1])) // [0, 0.8651]
 */
export const mish = operation("mish", {
  parameters: [INPUT, INPLACE],
  run: (input, inplace): Tensor => gatedBySoftplus(input, inplace),
});

/**
 * The first half of a dimension, times the sigmoid of the second.
 * @example torch.nn.functional.glu(torch.tensor([4, 6, 0, 1000])) // [2, 6]
 */
export const glu = operation("glu", {
  parameters: [INPUT, optional(whole("dim"), -1)],
  run(input, dim): Tensor {
    const half = input.sizes[existingDim(dim, input.ndim)] / 2;
    if (!Number.isInteger(half))
      throw new RangeError(`expected dimension ${dim} to have an even size, but got ${describe(input)}`);
    return mul(narrow(input, dim, 0, half), plainSigmoid(narrow(input, dim, half, half)));
  },
});
