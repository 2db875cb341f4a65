import type { Operation } from "../../declaration/operation.ts";
import { optional, whole, type INPUT } from "../../declaration/parameters.ts";
import * as functional from "../functional.ts";
import type { ParameterList } from "../../declaration/signatures.ts";
import type { PublicTensor } from "../../methods.ts";
import type { Tensor } from "../../tensor.ts";
import { F } from "./functions.ts";
import type { LayerClass } from "./layer.ts";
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

/** A layer whose settings are the function's own parameters, after its input. */
function activationLayer<List extends ParameterList>(
  name: string,
  { signatures, forms }: Operation<readonly [typeof INPUT, ...List], Tensor, "function">,
): LayerClass<List, object, readonly [typeof INPUT], PublicTensor> {
  const [, ...settings] = signatures[0].parameters;
  return stateless(name, forms.function!, settings, PRINTED);
}

/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
export const ReLU = activationLayer("ReLU", functional.relu);

/** `x`, kept from 0 to 6. */
export const ReLU6 = activationLayer("ReLU6", functional.relu6);

/** `x` above zero, and `negativeSlope * x` below. */
export const LeakyReLU = activationLayer("LeakyReLU", functional.leakyRelu);

/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
export const ELU = activationLayer("ELU", functional.elu);

/** `x`, kept from `minVal` to `maxVal`. */
export const Hardtanh = activationLayer("Hardtanh", functional.hardtanh);

/** `log(1 + exp(beta * x)) / beta`. */
export const Softplus = activationLayer("Softplus", functional.softplus);

/** `x` times the normal distribution function of `x`. */
export const GELU = activationLayer("GELU", functional.gelu);

/** `x .* sigmoid(x)`. */
export const SiLU = activationLayer("SiLU", functional.silu);

/** `x .* tanh(softplus(x))`. */
export const Mish = activationLayer("Mish", functional.mish);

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
