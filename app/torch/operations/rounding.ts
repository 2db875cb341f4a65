// Rounding, signs and limits.
import { isInteger } from "../../protocol/dtype.ts";
import { unchanged, zeroGradient } from "../declaration/derivative.ts";
import { EVERY_FORM, operation } from "../declaration/operation.ts";
import { INPUT, operand, optional, real, whole } from "../declaration/parameters.ts";
import { elementwise, unary, type Unary } from "../drivers/elementwise.ts";
import { choose } from "../drivers/masks.ts";
import { computeAs } from "../drivers/precision.ts";
import { copyOf } from "../elements/copy.ts";
import type { Tensor } from "../tensor.ts";
import {
  CATEGORY,
  FLOATING,
  floatingType,
  numericType,
  resultType,
  sameType,
  widened,
} from "../types/promotion.ts";
import { LARGEST } from "../types/scalar.ts";
import { mul } from "./arithmetic.ts";
import { where } from "./ternary.ts";
import { eq, ge, gt, isfinite, isnan, le, lt } from "./comparison.ts";
import { div } from "./division.ts";
import { logicalAnd, logicalOr } from "./logic.ts";

const roundKernel = elementwise("round");
const clampKernel = elementwise("clamp");
// These give their second operand on a tie, so the input goes there and a zero keeps its sign.
const maximumKernel = elementwise("maximum");
const minimumKernel = elementwise("minimum");

function toWhole(name: string): Unary {
  const run = elementwise(name);
  return operation(name, {
    forms: EVERY_FORM,
    parameters: [INPUT],
    derivative: { input: zeroGradient },
    run(input, target): Tensor {
      const dtype = numericType(widened(input.dtype));
      return isInteger(dtype) ? copyOf(input, dtype) : run([input], dtype, target);
    },
  });
}

/**
 * Each element rounded down.
 * @example torch.tensor([-1.5, 1.5]).floor() // [-2, 1]
 */
export const floor = toWhole("floor");

/**
 * Each element rounded up.
 * @example torch.tensor([-1.5, 1.5]).ceil() // [-1, 2]
 */
export const ceil = toWhole("ceil");

/**
 * Each element rounded toward zero.
 * @example torch.tensor([-1.5, 1.5]).trunc() // [-1, 1]
 */
export const trunc = toWhole("trunc");

/**
 * Each element rounded to a number of decimals, which may be negative. A half goes to the even neighbour.
 * @example torch.tensor([0.5, 1.5, 2.5]).round() // [0, 2, 2]
 * @example torch.tensor([3.14159]).round({ decimals: 2 }) // [3.14]
 */
export const round = operation("round", {
  forms: EVERY_FORM,
  parameters: [INPUT, optional(whole("decimals"), 0)],
  derivative: { input: zeroGradient },
  run(input, decimals, target): Tensor {
    const dtype = numericType(widened(input.dtype));
    if (isInteger(dtype)) {
      if (decimals >= 0) return copyOf(input, dtype);
      throw new TypeError(`cannot round ${dtype} to ${decimals} decimals; convert it with .double()`);
    }
    if (decimals === 0) return roundKernel([input], dtype, target);
    const scale = Number(`1e${Math.abs(decimals)}`);
    const [there, back] = decimals > 0 ? [mul, div] : [div, mul];
    return computeAs(dtype, [input], (x) => back(roundKernel([there(x, scale)], x.dtype), scale));
  },
});

/**
 * What `trunc` cuts off.
 * @example torch.tensor([-1.25, 2.5]).frac() // [-0.25, 0.5]
 */
export const frac = unary("frac", floatingType, unchanged);

/**
 * -1, 0 or 1. NaN gives 0.
 * @example torch.tensor([-3, 0, 2]).sign() // [-1, 0, 1]
 */
export const sign = unary("sign", sameType, zeroGradient);

/**
 * Each element brought within `min` and `max`, one of which may be left out. NaN stays NaN.
 * @example torch.tensor([-5, 0.5, 5]).clamp(0, 1) // [0, 0.5, 1]
 * @example torch.tensor([-5, 5]).clamp({ max: 0 }) // [-5, 0]
 */
export const clamp = operation("clamp", {
  forms: EVERY_FORM,
  parameters: [INPUT, optional(operand("min")), optional(operand("max"))],
  derivative: {
    input:
      ({ input, min, max }) =>
      (gradient) =>
        where(logicalAnd(ge(input, min ?? -Infinity), le(input, max ?? Infinity)), gradient, 0),
    min:
      ({ input, min, max }) =>
      (gradient) =>
        where(logicalAnd(lt(input, min as Tensor), lt(min as Tensor, max ?? Infinity)), gradient, 0),
    max:
      ({ input, min, max }) =>
      (gradient) =>
        where(logicalOr(gt(input, max as Tensor), lt(max as Tensor, min ?? -Infinity)), gradient, 0),
  },
  run(input, min, max, target): Tensor {
    const operands = [input, min, max].filter((item) => item !== null);
    if (operands.length === 1) throw new TypeError("expected min, max or both");
    if (operands.length === 3) return clampKernel(operands, resultType(operands), target);
    return (min === null ? minimumKernel : maximumKernel)(
      operands.toReversed(),
      resultType(operands),
      target,
    );
  },
});

/**
 * Each element, raised to `min` where it is lower.
 * @example torch.tensor([-5, 5]).clampMin(0) // [0, 5]
 */
export const clampMin = operation("clampMin", {
  forms: EVERY_FORM,
  parameters: [INPUT, operand("min")],
  run: (input, min): Tensor => clamp(input, min),
});

/**
 * Each element, lowered to `max` where it is higher.
 * @example torch.tensor([-5, 5]).clampMax(0) // [-5, 0]
 */
export const clampMax = operation("clampMax", {
  forms: EVERY_FORM,
  parameters: [INPUT, operand("max")],
  run: (input, max): Tensor => clamp(input, null, max),
});

/**
 * Replaces NaN with `nan` (0), and the infinities with `posinf` and `neginf` (the type's extreme numbers).
 * @example torch.tensor([NaN, Infinity, 1]).nanToNum({ posinf: 99 }) // [0, 99, 1]
 */
export const nanToNum = operation("nanToNum", {
  forms: EVERY_FORM,
  parameters: [INPUT, optional(real("nan"), 0), optional(real("posinf")), optional(real("neginf"))],
  derivative: {
    input:
      ({ input }) =>
      (gradient) =>
        where(isfinite(input), gradient, 0),
  },
  run(input, nan, posinf, neginf): Tensor {
    const dtype = widened(input.dtype);
    if (CATEGORY[dtype] !== FLOATING) return copyOf(input, dtype);
    const result = choose([isnan(input), nan, input], dtype);
    choose([eq(input, Infinity), posinf ?? LARGEST[dtype], result], dtype, result);
    return choose([eq(input, -Infinity), neginf ?? -LARGEST[dtype], result], dtype, result);
  },
});
