// Continuous distributions.
import type { DType } from "../../protocol/dtype.ts";
import { overwrite } from "../autograd/writes.ts";
import { factory } from "../declaration/factory.ts";
import { METHOD, operation } from "../declaration/operation.ts";
import { DTYPE, INPUT, SIZE, operand, optional, real, wholes } from "../declaration/parameters.ts";
import { broadcastShape } from "../drivers/elementwise.ts";
import { GENERATOR, checkParameter, drawExponential, drawNormal, drawUniform } from "../drivers/sampling.ts";
import { asType, filled } from "../elements/copy.ts";
import { NO_DIMENSIONS, areEqual, broadcast, shapeText } from "../layout/shape.ts";
import { add, mul, sub } from "../operations/arithmetic.ts";
import { where } from "../operations/ternary.ts";
import { ge } from "../operations/comparison.ts";
import { div } from "../operations/division.ts";
import { exp } from "../operations/exponential.ts";
import { all } from "../operations/logic.ts";
import { clampMax } from "../operations/rounding.ts";
import { tan } from "../operations/trigonometry.ts";
import { deviceOf, type Tensor } from "../tensor.ts";
import { defaultFloatingType } from "../types/default-type.ts";
import { computeType, floatingType, resultType } from "../types/promotion.ts";
import { LARGEST } from "../types/scalar.ts";

/** Rounding to a half type could give 1, so the draw is capped at the type's last number below it. */
const BELOW_ONE: Partial<Record<DType, number>> = { float16: 1 - 2 ** -11, bfloat16: 1 - 2 ** -8 };

/** The type in which numbers are drawn for a result of this type. */
function drawnType(dtype: DType): DType {
  if (computeType(dtype) === "float32" || dtype === "float64") return computeType(dtype);
  throw new TypeError(`expected float16, bfloat16, float32 or float64, but got ${dtype}`);
}

function checkFinite(dtype: DType, values: Record<string, number>): void {
  for (const [name, value] of Object.entries(values))
    checkParameter(name, value, Math.abs(value) <= LARGEST[dtype], `finite in ${dtype}`);
}

/**
 * Random numbers spread evenly over [0, 1).
 * @example (torch.rand(2, 3) < 1).all() // true
 */
export const rand = factory("rand", {
  parameters: [SIZE, DTYPE, GENERATOR],
  run(size, dtype, generator, device): Tensor {
    const type = dtype ?? defaultFloatingType();
    const drawn = drawUniform(size, drawnType(type), device, generator);
    const cap = BELOW_ONE[type];
    return cap === undefined ? drawn : asType(clampMax(drawn, cap), type);
  },
});

/**
 * Random numbers from the standard normal distribution.
 * @example torch.randn(100000).std().round() // 1
 */
export const randn = factory("randn", {
  parameters: [SIZE, DTYPE, GENERATOR],
  run(size, dtype, generator, device): Tensor {
    const type = dtype ?? defaultFloatingType();
    return asType(drawNormal(size, drawnType(type), device, generator), type);
  },
});

/**
 * `rand` with the shape and type of another tensor.
 * @example torch.randLike(torch.FloatTensor(2)).dtype // "float32"
 */
export const randLike = factory("randLike", {
  parameters: [INPUT, DTYPE, GENERATOR],
  run: (input, dtype, generator, device): Tensor =>
    rand(input.sizes, dtype ?? input.dtype, generator, device),
});

/**
 * `randn` with the shape and type of another tensor.
 * @example torch.randnLike(torch.zeros(2, 3)).shape // [2, 3]
 */
export const randnLike = factory("randnLike", {
  parameters: [INPUT, DTYPE, GENERATOR],
  run: (input, dtype, generator, device): Tensor =>
    randn(input.sizes, dtype ?? input.dtype, generator, device),
});

/**
 * Normal numbers with a mean and a standard deviation, each a number or a tensor. Two numbers need a `size`.
 * @example torch.normal(torch.tensor([0, 100]), 0.001).round().abs() // [0, 100]
 * @example torch.normal(0, 1, [2, 3]).shape // [2, 3]
 */
export const normal = factory("normal", {
  parameters: [
    optional(operand("mean"), 0),
    optional(operand("std"), 1),
    optional(wholes("size")),
    DTYPE,
    GENERATOR,
  ],
  run(mean, deviation, size, dtype, generator, device): Tensor {
    if (!all(ge(deviation, 0))) throw new RangeError("expected std to be at least 0");
    const own = broadcastShape([mean, deviation]);
    if (size && !areEqual(broadcast(size, own), size))
      throw new RangeError(`mean and std do not broadcast to ${shapeText(size)}`);
    const type = dtype ?? floatingType(resultType([mean, deviation]));
    return asType(
      add(mul(drawNormal(size ?? own, drawnType(type), device, generator), deviation), mean),
      type,
    );
  },
});

/**
 * Fills the tensor with normal numbers.
 * @example torch.empty(100000).normal_(5, 2).mean().round() // 5
 */
export const normal_ = operation("normal_", {
  forms: METHOD,
  parameters: [INPUT, optional(real("mean"), 0), optional(real("std"), 1), GENERATOR],
  run: (input, mean, deviation, generator): Tensor =>
    overwrite(input, normal(mean, deviation, input.sizes, input.dtype, generator, deviceOf(input))),
});

/**
 * Fills the tensor with numbers spread evenly over [from, to).
 * @example torch.empty(2).uniform_(5, 6).floor() // [5, 5]
 */
export const uniform_ = operation("uniform_", {
  forms: METHOD,
  parameters: [INPUT, optional(real("from"), 0), optional(real("to"), 1), GENERATOR],
  run(input, from, to, generator): Tensor {
    const { sizes, dtype } = input;
    const type = drawnType(dtype);
    checkFinite(dtype, { from, to });
    checkFinite(type, { "to - from": to - from });
    checkParameter("to", to, to >= from, `at least ${from}`);
    const drawn = asType(
      add(mul(drawUniform(sizes, type, deviceOf(input), generator), to - from), from),
      dtype,
    );
    // What rounds up to the end wraps round to the start.
    const [start, end] = [from, to].map((bound) => filled(NO_DIMENSIONS, bound, dtype));
    return overwrite(input, where(ge(drawn, end), start, drawn));
  },
});

/**
 * Fills the tensor with numbers whose logarithms are normal, with this mean (1) and deviation (2).
 * @example (torch.empty(9).logNormal_() > 0).all() // true
 */
export const logNormal_ = operation("logNormal_", {
  forms: METHOD,
  parameters: [INPUT, optional(real("mean"), 1), optional(real("std"), 2), GENERATOR],
  run(input, mean, deviation, generator): Tensor {
    checkParameter("std", deviation, deviation > 0, "above 0");
    return overwrite(
      input,
      exp(normal(mean, deviation, input.sizes, drawnType(input.dtype), generator, deviceOf(input))),
    );
  },
});

/**
 * Fills the tensor with waiting times, at the rate `lambd`.
 * @example torch.empty(100000).exponential_(0.5).mean().round() // 2
 */
export const exponential_ = operation("exponential_", {
  forms: METHOD,
  parameters: [INPUT, optional(real("lambd"), 1), GENERATOR],
  run(input, rate, generator): Tensor {
    checkParameter("lambd", rate, rate > 0, "above 0");
    drawnType(input.dtype);
    return overwrite(input, div(drawExponential(input.sizes, deviceOf(input), generator), rate));
  },
});

/**
 * Fills the tensor with numbers from Cauchy's distribution.
 * @example torch.empty(100000).cauchy_(5).median().round() // 5
 */
export const cauchy_ = operation("cauchy_", {
  forms: METHOD,
  parameters: [INPUT, optional(real("median"), 0), optional(real("sigma"), 1), GENERATOR],
  run(input, median, sigma, generator): Tensor {
    checkParameter("sigma", sigma, sigma > 0, "above 0");
    drawnType(input.dtype);
    const angles = mul(sub(drawUniform(input.sizes, "float64", deviceOf(input), generator), 0.5), Math.PI);
    return overwrite(input, add(mul(tan(angles), sigma), median));
  },
});
