// The operations under `torch.nn.init`. Each fills a tensor in place, and records nothing.
import { isFloating } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { withRecording } from "../autograd/mode.ts";
import { operation, type Operation } from "../declaration/operation.ts";
import { choice, optional, real, tensor } from "../declaration/parameters.ts";
import type { ParameterList, Values } from "../declaration/signatures.ts";
import { GENERATOR, checkParameter } from "../drivers/sampling.ts";
import * as linalg from "../algebra/linalg.ts";
import type { PublicTensor } from "../methods.ts";
import { cat, eye } from "../operations/index.ts";
import { rand, randn } from "../random/distributions.ts";
import type { Generator } from "../random/generator.ts";
import { describe, type Tensor, checkHasMatrices } from "../tensor.ts";

const TARGET = tensor("tensor");
const GAIN = optional(real("gain"), 1);
const MEAN_AND_STD = [optional(real("mean"), 0), optional(real("std"), 1)] as const;
const NONLINEARITY = choice("nonlinearity", [
  ...([
    "linear",
    "conv1d",
    "conv2d",
    "conv3d",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
  ] as const),
  ...(["sigmoid", "tanh", "relu", "leaky_relu", "selu"] as const),
]);
const KAIMING = [
  optional(real("a"), 0),
  optional(choice("mode", ["fan_in", "fan_out"]), "fan_in"),
  optional(NONLINEARITY, "leaky_relu"),
  GENERATOR,
] as const;

function filler<const List extends ParameterList>(
  name: string,
  parameters: List,
  fill: (target: PublicTensor, ...values: Values<List>) => unknown,
): Operation<readonly [typeof TARGET, ...List], Tensor, "function"> {
  return operation(name, {
    parameters: [TARGET, ...parameters] as ParameterList,
    run(target, ...values) {
      withRecording(false, () => fill(target as PublicTensor, ...(values as Values<List>)));
      return target;
    },
  }) as never;
}

function checkFloating({ dtype }: Tensor): void {
  if (!isFloating(dtype)) throw new TypeError(`expected a floating type, but got ${dtype}`);
}

function fansOf(target: Tensor): { fan_in: number; fan_out: number } {
  checkHasMatrices(target);
  const [outputs, inputs, ...field] = target.sizes;
  // A tensor with no elements needs only a finite spread.
  return { fan_in: inputs * elementCount(field) || 1, fan_out: outputs * elementCount(field) || 1 };
}

function gainOf(nonlinearity: string, slope: number): number {
  if (nonlinearity === "leaky_relu") return Math.sqrt(2 / (1 + slope ** 2));
  return { tanh: 5 / 3, relu: Math.SQRT2, selu: 3 / 4 }[nonlinearity] ?? 1;
}

function xavierSpread(target: Tensor, gain: number): number {
  checkParameter("gain", gain, gain >= 0, "at least 0");
  const fans = fansOf(target);
  return gain * Math.sqrt(2 / (fans.fan_in + fans.fan_out));
}

function uniformWithSpread(target: PublicTensor, std: number, generator: Generator): void {
  target.uniform_(-Math.sqrt(3) * std, Math.sqrt(3) * std, generator);
}

/**
 * Standard normal numbers between two ends, by rejection: of normal draws if most would do, or else of even ones. The
 * ends and the draws are measured from `peak`, the likeliest number allowed, so that a far tail keeps its digits.
 */
function drawBetween(
  count: number,
  peak: number,
  low: number,
  high: number,
  generator: Generator,
): PublicTensor {
  // Beyond this, the density is under e^-40 of that at the peak.
  const reach = 80 / (Math.hypot(peak, Math.sqrt(80)) + Math.abs(peak));
  const isWide = peak === 0 && high - low > 2;
  const [from, to] = [Math.max(low, -reach), Math.min(high, reach)];
  const even = (size: number): PublicTensor => rand(size, "float64", generator) as PublicTensor;
  const parts = [even(0)];
  for (let left = count; left > 0; left -= parts.at(-1)!.numel()) {
    const drawn = isWide
      ? (randn(left, "float64", generator) as PublicTensor)
      : even(left)
          .mul_(to - from)
          .add_(from);
    const isKept = isWide
      ? drawn.clamp(low, high).eq(drawn)
      : drawn.div(-2).sub_(peak).mul_(drawn).exp_().ge(even(left));
    parts.push(drawn.maskedSelect(isKept));
  }
  return cat(parts) as PublicTensor;
}

/**
 * The factor by which to widen the weights before a nonlinearity. `param` is the slope of `"leaky_relu"`.
 * @example torch.nn.init.calculateGain("relu") // 1.4142
 */
export const calculateGain = operation("calculateGain", {
  parameters: [NONLINEARITY, optional(real("param"), 0.01)],
  run: (nonlinearity, slope): number => gainOf(nonlinearity, slope),
});

/**
 * Fills a tensor with one value.
 * @example torch.nn.init.constant_(torch.nn.Linear(1, 2).bias, 3) // [3, 3]
 */
export const constant_ = filler("constant_", [real("val")], (target, value) => target.fill_(value));

/** Fills a tensor with zeros. */
export const zeros_ = filler("zeros_", [], (target) => target.fill_(0));

/** Fills a tensor with ones. */
export const ones_ = filler("ones_", [], (target) => target.fill_(1));

/**
 * Makes a matrix the identity, as far as its shape allows.
 * @example torch.nn.init.eye_(torch.ones(2, 3)) // [[1, 0, 0], [0, 1, 0]]
 */
export const eye_ = filler("eye_", [], (target) => {
  if (target.ndim !== 2) throw new RangeError(`expected a matrix, but got ${describe(target)}`);
  target.copy_(eye(target.sizes[0], target.sizes[1]));
});

/** Draws evenly from `a` to `b`. */
export const uniform_ = filler(
  "uniform_",
  [optional(real("a"), 0), optional(real("b"), 1), GENERATOR],
  (target, a, b, generator) => target.uniform_(a, b, generator),
);

/** Draws from a normal distribution. */
export const normal_ = filler("normal_", [...MEAN_AND_STD, GENERATOR], (target, mean, std, generator) =>
  target.normal_(mean, std, generator),
);

/** Draws from the part of a normal distribution that lies between `a` and `b`. */
export const truncNormal_ = filler(
  "truncNormal_",
  [...MEAN_AND_STD, optional(real("a"), -2), optional(real("b"), 2), GENERATOR],
  (target, mean, std, a, b, generator) => {
    checkFloating(target);
    checkParameter("mean", mean, Number.isFinite(mean), "finite");
    checkParameter("std", std, std > 0 && std < Infinity, "finite and above 0");
    checkParameter("b", b, b > a, "above a");
    const likeliest = Math.min(Math.max(a, mean), b);
    const peak = Math.min(Math.max((likeliest - mean) / std, -1e300), 1e300);
    const drawn = drawBetween(target.numel(), peak, (a - likeliest) / std, (b - likeliest) / std, generator);
    target.copy_(drawn.mul_(std).add_(likeliest).clamp_(a, b).view(target.sizes));
  },
);

/** Draws evenly, with the spread of Glorot and Bengio: `gain * sqrt(2 / (fanIn + fanOut))`. */
export const xavierUniform_ = filler("xavierUniform_", [GAIN, GENERATOR], (target, gain, generator) =>
  uniformWithSpread(target, xavierSpread(target, gain), generator),
);

/** Draws from a normal distribution of that spread. */
export const xavierNormal_ = filler("xavierNormal_", [GAIN, GENERATOR], (target, gain, generator) =>
  target.normal_(0, xavierSpread(target, gain), generator),
);

/** Draws evenly, with the spread of He and others: the nonlinearity's gain over the root of the fan. `a` is a slope. */
export const kaimingUniform_ = filler(
  "kaimingUniform_",
  KAIMING,
  (target, slope, mode, nonlinearity, generator) =>
    uniformWithSpread(target, gainOf(nonlinearity, slope) / Math.sqrt(fansOf(target)[mode]), generator),
);

/** Draws from a normal distribution of that spread. */
export const kaimingNormal_ = filler(
  "kaimingNormal_",
  KAIMING,
  (target, slope, mode, nonlinearity, generator) =>
    target.normal_(0, gainOf(nonlinearity, slope) / Math.sqrt(fansOf(target)[mode]), generator),
);

/**
 * Draws a matrix whose rows or columns, whichever are fewer, are orthonormal. Dimensions after the first count as one.
 * @example const w = torch.nn.init.orthogonal_(torch.zeros(2, 5)); w @ w.t() // [[1, 0], [0, 1]]
 */
export const orthogonal_ = filler("orthogonal_", [GAIN, GENERATOR], (target, gain, generator) => {
  checkFloating(target);
  checkHasMatrices(target);
  if (target.numel() === 0) return;
  const [rows, columns] = [target.sizes[0], elementCount(target.sizes.slice(1))];
  const tall = randn([Math.max(rows, columns), Math.min(rows, columns)], "float64", generator);
  const [q, r] = linalg.qr(tall) as unknown as PublicTensor[];
  // Without these signs, some orthogonal matrices would be likelier than others.
  const even = q.mul(r.diagonal().sign()).mul_(gain);
  target.copy_((rows < columns ? even.t() : even).reshape(target.sizes));
});
