import { choice, optional, real, whole } from "../../declaration/parameters.ts";
import { INPLACE } from "../support/activation.ts";
import { F } from "./functions.ts";
import { pythonFloat } from "./printing.ts";
import { stateless } from "./stateless.ts";

const PRINTED = {
  shown: (settings: Readonly<Record<string, unknown>>) =>
    Object.fromEntries(
      Object.entries(settings)
        .filter(([, value]) => value !== false)
        .map(([name, value]) => [name, typeof value === "string" ? `'${value}'` : pythonFloat(value)]),
    ),
};

/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
export const ReLU = stateless("ReLU", F.relu, [INPLACE], PRINTED);

/** `x`, kept from 0 to 6. */
export const ReLU6 = stateless("ReLU6", F.relu6, [INPLACE], PRINTED);

/** `x` above zero, and `negativeSlope * x` below. */
export const LeakyReLU = stateless(
  "LeakyReLU",
  F.leakyRelu,
  [optional(real("negativeSlope"), 0.01), INPLACE],
  PRINTED,
);

/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
export const ELU = stateless("ELU", F.elu, [optional(real("alpha"), 1), INPLACE], PRINTED);

/** `x`, kept from `minVal` to `maxVal`. */
export const Hardtanh = stateless(
  "Hardtanh",
  F.hardtanh,
  [optional(real("minVal"), -1), optional(real("maxVal"), 1), INPLACE],
  PRINTED,
);

/** `log(1 + exp(beta * x)) / beta`. */
export const Softplus = stateless(
  "Softplus",
  F.softplus,
  [optional(real("beta"), 1), optional(real("threshold"), 20)],
  PRINTED,
);

/** `x` times the normal distribution function of `x`. */
export const GELU = stateless(
  "GELU",
  F.gelu,
  [optional(choice("approximate", ["none", "tanh"]), "none")],
  PRINTED,
);

/** `x .* sigmoid(x)`. */
export const SiLU = stateless("SiLU", F.silu, [INPLACE], PRINTED);

/** `x .* tanh(softplus(x))`. */
export const Mish = stateless("Mish", F.mish, [INPLACE], PRINTED);

/** `1 / (1 + exp(-x))`. */
export const Sigmoid = stateless("Sigmoid", F.sigmoid, []);

/** The logarithm of the sigmoid. */
export const LogSigmoid = stateless("LogSigmoid", F.logsigmoid, []);

/** The hyperbolic tangent. */
export const Tanh = stateless("Tanh", F.tanh, []);

/** One half along a dimension, times the sigmoid of the other. */
export const GLU = stateless("GLU", F.glu, [optional(whole("dim"), -1)]);

/**
 * Turns scores along a dimension into shares that add up to 1.
 * @example torch.nn.Softmax(-1)(torch.ones(2)) // [0.5, 0.5]
 */
export const Softmax = stateless("Softmax", F.softmax, [optional(whole("dim"))]);

/** The logarithms of those shares. */
export const LogSoftmax = stateless("LogSoftmax", F.logSoftmax, [optional(whole("dim"))]);
