import { isComplex, type DType } from "../../protocol/dtype.ts";
import { recording } from "../autograd/mode.ts";
import { unchanged } from "../declaration/derivative.ts";
import { EVERY_FORM, operation } from "../declaration/operation.ts";
import { INPUT, operand, optional, scalar } from "../declaration/parameters.ts";
import {
  OPERANDS,
  binary,
  elementwise,
  unary,
  type Binary,
  type Unary,
  unaryByResult,
} from "../drivers/elementwise.ts";
import { checkNoWrap, mayWrap, type Unwrapped } from "../drivers/wrapping.ts";
import { Tensor } from "../tensor.ts";
import {
  CATEGORY,
  FLOATING,
  floatingType,
  numericType,
  resultType,
  sameType,
  widened,
  type Operand,
} from "../types/promotion.ts";
import { checkHolds, plainValue, type Scalar } from "../types/scalar.ts";
import { where } from "./ternary.ts";
import { eq, ge, le } from "./comparison.ts";
import { imag, real } from "./complex.ts";
import { to } from "./conversion.ts";
import { div } from "./division.ts";
import { log } from "./exponential.ts";
import { logicalAnd } from "./logic.ts";
import { sign } from "./rounding.ts";

const addKernel = elementwise("add");
const subKernel = elementwise("sub");
const mulKernel = elementwise("mul");
const divKernel = elementwise("div");
const addScaledKernel = elementwise("addScaled");
const powKernel = elementwise("pow");
const sqrtKernel = elementwise("sqrt");
const absKernel = elementwise("abs");
const hypotKernel = elementwise("hypot");

/** The exponents that a few multiplications or a root can do, for floating types. */
const SIMPLE_POWERS = new Map([
  [3, elementwise("cube")],
  [4, elementwise("fourthPower")],
  [-2, elementwise("inverseSquare")],
  [-0.5, elementwise("inverseRoot")],
  [1.5, elementwise("cubedRoot")],
  [-1.5, elementwise("inverseCubedRoot")],
]);

const ALPHA = optional(scalar("alpha"), 1);

function addScaled(
  input: Operand,
  other: Operand,
  alpha: Scalar,
  direction: 1 | -1,
  common: DType,
  target?: Tensor,
): Tensor {
  if (alpha === 1) return (direction > 0 ? addKernel : subKernel)([input, other], common, target);
  const value = plainValue(alpha);
  if (CATEGORY[common] === FLOATING)
    return addScaledKernel([input, other, direction * Number(value)], common, target);
  if (typeof value === "number" && !Number.isInteger(value)) {
    throw new TypeError(`expected a whole alpha for ${common} operands, but got ${value}`);
  }
  checkHolds(common, value);
  if (direction > 0) return addScaledKernel([input, other, value], common, target);
  return subKernel([input, mulKernel([other, value], common)], common, target);
}

function checkSum(
  input: Operand,
  other: Operand,
  alpha: Scalar,
  direction: 1 | -1,
): ReturnType<typeof checkNoWrap> {
  if (!mayWrap(input, other)) return undefined;
  const scale = direction * Number(plainValue(alpha));
  // Any other scale is floating, or the operation's own error.
  if (!Number.isInteger(scale)) return undefined;
  return checkNoWrap(input, other, {
    exact: (left, right) => left + BigInt(scale) * right,
    inFloat64: (operands) => addScaledKernel([...operands, scale], "float64"),
  });
}

const PRODUCT: Unwrapped = {
  exact: (left, right) => left * right,
  inFloat64: (operands) => mulKernel(operands, "float64"),
};

const POWER: Unwrapped = {
  // Past 64, a power of anything but 0, 1 and -1 overflows every type.
  exact: (base, power) => base ** (power < 0n ? 0n : power > 64n ? 64n : power),
  inFloat64: (operands) => powKernel(operands, "float64"),
};

/**
 * `input + alpha * other`, element by element.
 * @example torch.tensor([1, 2]).add(torch.tensor([10, 20]), { alpha: 2 }) // [21, 42]
 */
export const add = operation("add", {
  forms: EVERY_FORM,
  parameters: [...OPERANDS, ALPHA],
  derivative: {
    input: unchanged,
    other:
      ({ alpha }) =>
      (gradient) =>
        alpha === 1 ? gradient : mul(gradient, alpha),
  },
  check: (input, other, alpha) => checkSum(input, other, alpha, 1),
  run: (input, other, alpha, target): Tensor =>
    addScaled(input, other, alpha, 1, resultType([input, other]), target),
});

/**
 * `input - alpha * other`, element by element.
 * @example torch.tensor([5, 6]).sub(1) // [4, 5]
 */
export const sub = operation("sub", {
  forms: EVERY_FORM,
  parameters: [...OPERANDS, ALPHA],
  derivative: {
    input: unchanged,
    other:
      ({ alpha }) =>
      (gradient) =>
        mul(gradient, -Number(plainValue(alpha))),
  },
  check: (input, other, alpha) => checkSum(input, other, alpha, -1),
  run(input, other, alpha, target): Tensor {
    const operands = [input, other];
    for (const item of operands) if (item instanceof Tensor) numericType(item.dtype);
    return addScaled(input, other, alpha, -1, numericType(resultType(operands)), target);
  },
});

/**
 * The element-wise product, which is the operator `.*`.
 * @example torch.tensor([1, 2]).mul(torch.tensor([3, 4])) // [3, 8]
 */
export const mul: Binary = binary(
  "mul",
  sameType,
  EVERY_FORM,
  {
    input:
      ({ other }) =>
      (gradient) =>
        mul(gradient, other),
    other:
      ({ input }) =>
      (gradient) =>
        mul(gradient, input),
  },
  (input, other) => checkNoWrap(input, other, PRODUCT),
);

function powerSlope(base: Operand, exponent: Operand): Operand {
  if (exponent instanceof Tensor) {
    const power = to(exponent, resultType([base, exponent]));
    return mul(power, pow(base, where(eq(power, 0), 0, sub(power, 1))));
  }
  const power = Number(plainValue(exponent));
  if (power === 0 || power === 1) return power;
  return mul(power === 2 ? base : pow(base, power - 1), power);
}

/** A power of 0 stays 0 as a positive exponent moves, though the logarithm is infinite. */
function exponentSlope(base: Operand, exponent: Operand, power: Tensor): Tensor {
  return mul(power, log(to(where(logicalAnd(eq(base, 0), ge(exponent, 0)), 1, base), power.dtype)));
}

/**
 * Each element to a power, which is the operator `**`.
 * @example torch.tensor([2, 3]).pow(3) // [8, 27]
 */
export const pow = operation("pow", {
  forms: EVERY_FORM,
  parameters: [operand("input"), operand("exponent")],
  derivative: {
    input:
      ({ input, exponent }) =>
      (gradient) =>
        mul(gradient, powerSlope(input, exponent)),
    exponent:
      ({ input, exponent, result }) =>
      (gradient) =>
        mul(gradient, exponentSlope(input, exponent, result)),
  },
  check: (input, exponent) => checkNoWrap(input, exponent, POWER),
  run(input, exponent, target): Tensor {
    const common = numericType(resultType([input, exponent]));
    if (input instanceof Tensor && !(exponent instanceof Tensor)) {
      const power = Number(plainValue(exponent));
      if (power < 0 && CATEGORY[common] !== FLOATING) {
        throw new RangeError(
          `cannot raise ${common} to the negative power ${power}; convert it with .double()`,
        );
      }
      if (power === 2) return mulKernel([input, input], common, target);
      if (power === -1) return divKernel([1, input], common, target);
      if (power === 0.5) return sqrtKernel([input], common, target);
      const simple = CATEGORY[common] === FLOATING && SIMPLE_POWERS.get(power);
      if (simple) return simple([input], common, target);
    }
    return powKernel([input, exponent], common, target);
  },
});

/**
 * Each element with its sign reversed.
 * @example torch.tensor([1, -2]).neg() // [-1, 2]
 */
export const neg: Unary = unary(
  "neg",
  numericType,
  () => (gradient) => neg(gradient),
  (input) => checkSum(0n, input, 1, -1),
);

/**
 * The absolute value of each element, or the magnitude of a complex one.
 * @example torch.tensor([-1, 2]).abs() // [1, 2]
 */
export const abs = operation("abs", {
  forms: EVERY_FORM,
  parameters: [INPUT],
  derivative: {
    input:
      ({ input }) =>
      (gradient) =>
        mul(gradient, sign(input)),
  },
  run(input, target): Tensor {
    if (!isComplex(input.dtype)) return absKernel([input], numericType(widened(input.dtype)), target);
    const parts = [real(input), imag(input)];
    return hypotKernel(parts, parts[0].dtype, target);
  },
});

/**
 * Each element times itself.
 * @example torch.tensor([-3]).square() // [9]
 */
export const square = operation("square", {
  forms: EVERY_FORM,
  parameters: [INPUT],
  derivative: {
    input:
      ({ input }) =>
      (gradient) =>
        mul(gradient, mul(input, 2)),
  },
  check: (input) => checkNoWrap(input, 2n, POWER),
  run: (input, target): Tensor => mulKernel([input, input], resultType([input, 2]), target),
});

/**
 * One over the square root of each element.
 * @example torch.tensor([4]).rsqrt() // [0.5]
 */
export const rsqrt: Unary = unaryByResult("rsqrt", floatingType, (gradient, result) =>
  mul(gradient, mul(pow(result, 3), -0.5)),
);

/**
 * The square root of each element.
 * @example torch.tensor([4, -1]).sqrt() // [2, NaN]
 */
export const sqrt: Unary = unaryByResult("sqrt", floatingType, (gradient, result) =>
  div(gradient, mul(result, 2)),
);

const reluBackward = elementwise("reluBackward");

/**
 * Each element, or zero where it is negative.
 * @example torch.tensor([-1, 2]).relu() // [0, 2]
 */
export const relu: Unary = unaryByResult("relu", numericType, (gradient, result) =>
  recording ? where(le(result, 0), 0, gradient) : reluBackward([gradient, result], result.dtype),
);
