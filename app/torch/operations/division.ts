// Quotients and remainders. An integer divided by zero is an error.
import type { DType } from "../../protocol/dtype.ts";
import { unchanged, zeroGradient, type Derivative } from "../declaration/derivative.ts";
import { EVERY_FORM, operation } from "../declaration/operation.ts";
import { INPUT, choice, optional } from "../declaration/parameters.ts";
import { OPERANDS, elementwise, type Binary, broadcastShape } from "../drivers/elementwise.ts";
import { reduction } from "../drivers/reduction.ts";
import { asType } from "../elements/copy.ts";
import { onlyElement } from "../elements/read.ts";
import { Tensor } from "../tensor.ts";
import {
  floatingType,
  numericType,
  resultType,
  widened,
  type Operand,
  CATEGORY,
  FLOATING,
} from "../types/promotion.ts";
import { plainValue } from "../types/scalar.ts";
import { mul, neg, square } from "./arithmetic.ts";

const smallest = reduction("amin");

/** Integer division looks at its divisor first, so that an error leaves the target as it was. */
function checkNoZero(dividend: Operand, divisor: Operand, common: DType): void {
  if (CATEGORY[common] === FLOATING || broadcastShape([dividend, divisor]).includes(0)) return;
  const allNonzero =
    divisor instanceof Tensor
      ? onlyElement(smallest(asType(divisor, common), null, false, { common: "bool" }))
      : Number(plainValue(divisor)) !== 0;
  if (!allNonzero) throw new RangeError(`${common} division by zero`);
}

type Division = (input: Operand, other: Operand, target?: Tensor) => Tensor;

function wholeDivision(kernelName: string): Division {
  const run = elementwise(kernelName);
  return (input, other, target) => {
    const common = numericType(resultType([input, other]));
    checkNoZero(input, other, common);
    return run([input, other], common, target);
  };
}

function declared(name: string, derivative: Derivative<typeof OPERANDS>): Binary {
  return operation(name, { forms: EVERY_FORM, parameters: OPERANDS, derivative, run: wholeDivision(name) });
}

function remainderDerivative(roundingMode: "trunc" | "floor"): Derivative<typeof OPERANDS> {
  return {
    input: unchanged,
    other:
      ({ input, other }) =>
      (gradient) =>
        neg(mul(gradient, div(input, other, roundingMode))),
  };
}

const divKernel = elementwise("div");
const ROUNDED = { trunc: wholeDivision("truncDivide"), floor: wholeDivision("floorDivide") };

const dividedBy =
  (other: Operand) =>
  (gradient: Tensor): Tensor =>
    div(gradient, other);

const divisorBackward =
  (input: Operand, other: Operand) =>
  (gradient: Tensor): Tensor =>
    neg(mul(gradient, div(div(input, other), other)));

/**
 * True division, which is the operator `/`: integers give the default floating type. With `roundingMode`
 * "trunc" or "floor", the quotient is whole and keeps the type.
 * @example torch.IntTensor([-7, 7]).div(2) // [-3.5, 3.5]
 * @example torch.IntTensor([-7, 7]).div(2, { roundingMode: "trunc" }) // [-3, 3]
 */
export const div = operation("div", {
  forms: EVERY_FORM,
  parameters: [...OPERANDS, optional(choice("roundingMode", ["trunc", "floor"]))],
  derivative: {
    input: (call) => (call.roundingMode ? zeroGradient() : dividedBy(call.other)),
    other: (call) => (call.roundingMode ? zeroGradient() : divisorBackward(call.input, call.other)),
  },
  run(input, other, roundingMode, target): Tensor {
    if (roundingMode !== null) return ROUNDED[roundingMode](input, other, target);
    const operands = [input, other];
    return divKernel(operands, floatingType(resultType(operands)), target);
  },
});

/**
 * The quotient, rounded down.
 * @example torch.tensor([-7, 7]).floorDivide(2) // [-4, 3]
 */
export const floorDivide = declared("floorDivide", { input: zeroGradient, other: zeroGradient });

/**
 * The remainder that has the divisor's sign, which is the operator `%`.
 * @example torch.tensor([-7, 7]).remainder(3) // [2, 1]
 */
export const remainder = declared("remainder", remainderDerivative("floor"));

/**
 * The remainder that has the dividend's sign, like JavaScript's `%` on numbers.
 * @example torch.tensor([-7, 7]).fmod(3) // [-1, 1]
 */
export const fmod = declared("fmod", remainderDerivative("trunc"));

/**
 * One over each element.
 * @example torch.tensor([4, 0]).reciprocal() // [0.25, Infinity]
 */
export const reciprocal = operation("reciprocal", {
  forms: EVERY_FORM,
  parameters: [INPUT],
  derivative: {
    input:
      ({ result }) =>
      (gradient) =>
        neg(mul(gradient, square(result))),
  },
  run: (input, target): Tensor => divKernel([1, input], floatingType(widened(input.dtype)), target),
});
