import type { DType } from "../../protocol/dtype.ts";
import { EVERY_FORM, operation } from "../declaration/operation.ts";
import { operand, optional, scalar } from "../declaration/parameters.ts";
import { OPERANDS, binary, elementwise, unary } from "../drivers/elementwise.ts";
import { checkNoZero } from "../drivers/divisor.ts";
import { Tensor } from "../tensor.ts";
import {
  CATEGORY,
  FLOATING,
  floatingType,
  numericType,
  resultType,
  sameType,
  type Operand,
} from "../types/promotion.ts";
import { checkHolds, plainValue, type Scalar } from "../types/scalar.ts";

const addKernel = elementwise("add");
const subKernel = elementwise("sub");
const mulKernel = elementwise("mul");
const divKernel = elementwise("div");
const addScaledKernel = elementwise("addScaled");
const powKernel = elementwise("pow");
const sqrtKernel = elementwise("sqrt");
const remainderKernel = elementwise("remainder");

const ALPHA = optional(scalar("alpha"), 1);

function addScaled(
  input: Operand,
  other: Operand,
  alpha: Scalar,
  sign: 1 | -1,
  common: DType,
  target?: Tensor,
): Tensor {
  if (alpha === 1) return (sign > 0 ? addKernel : subKernel)([input, other], common, target);
  const value = plainValue(alpha);
  if (CATEGORY[common] === FLOATING)
    return addScaledKernel([input, other, sign * Number(value)], common, target);
  if (typeof value === "number" && !Number.isInteger(value)) {
    throw new TypeError(`expected a whole alpha for ${common} operands, but got ${value}`);
  }
  checkHolds(common, value);
  if (sign > 0) return addScaledKernel([input, other, value], common, target);
  return subKernel([input, mulKernel([other, value], common)], common, target);
}

/** `input + alpha * other`, element by element. */
export const add = operation("add", {
  forms: EVERY_FORM,
  parameters: [...OPERANDS, ALPHA],
  run: (input, other, alpha, target): Tensor =>
    addScaled(input, other, alpha, 1, resultType([input, other]), target),
});

/** `input - alpha * other`, element by element. */
export const sub = operation("sub", {
  forms: EVERY_FORM,
  parameters: [...OPERANDS, ALPHA],
  run(input, other, alpha, target): Tensor {
    const operands = [input, other];
    for (const item of operands) if (item instanceof Tensor) numericType(item.dtype);
    return addScaled(input, other, alpha, -1, numericType(resultType(operands)), target);
  },
});

/** The element-wise product, which is the operator `.*`. */
export const mul = binary("mul", sameType, EVERY_FORM);

/** True division, element by element. Integers give the default floating type. */
export const div = binary("div", floatingType, EVERY_FORM);

/** The remainder that has the divisor's sign, which is the operator `%`. */
export const remainder = operation("remainder", {
  forms: EVERY_FORM,
  parameters: OPERANDS,
  run(input, other, target): Tensor {
    const common = numericType(resultType([input, other]));
    checkNoZero(input, other, common);
    return remainderKernel([input, other], common, target);
  },
});

/** Each element to a power, which is the operator `**`. */
export const pow = operation("pow", {
  forms: EVERY_FORM,
  parameters: [operand("input"), operand("exponent")],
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
    }
    return powKernel([input, exponent], common, target);
  },
});

/** Each element with its sign reversed. */
export const neg = unary("neg", numericType);

/** The absolute value of each element. */
export const abs = unary("abs", numericType);

/** The square root of each element. */
export const sqrt = unary("sqrt", floatingType);

/** Each element, or zero where it is negative. */
export const relu = unary("relu", numericType);
