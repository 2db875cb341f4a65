// Element-wise operations on three tensors.
import { EVERY_FORM, FUNCTION_AND_METHOD, operation, overloaded } from "../declaration/operation.ts";
import { INPUT, operand, optional, scalar, tensor } from "../declaration/parameters.ts";
import { elementwise } from "../drivers/elementwise.ts";
import { choose, coordinatesOf, mask, positionsOfSet } from "../drivers/masks.ts";
import { computeAs } from "../drivers/precision.ts";
import type { Tensor } from "../tensor.ts";
import { floatingType, numericType, resultType } from "../types/promotion.ts";
import { plainValue } from "../types/scalar.ts";
import { add, mul, sub } from "./arithmetic.ts";
import { div } from "./division.ts";

const lerpKernel = elementwise("lerp");
const THREE_AND_A_SCALE = [
  INPUT,
  tensor("tensor1"),
  tensor("tensor2"),
  optional(scalar("value"), 1),
] as const;

/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
export const addcmul = operation("addcmul", {
  forms: EVERY_FORM,
  parameters: THREE_AND_A_SCALE,
  run(input, first, second, value): Tensor {
    const scale = plainValue(value);
    const dtype = numericType(resultType([input, first, second, scale]));
    return computeAs(dtype, [input, first, second], (x, a, b) =>
      add(x, mul(scale === 1 ? a : mul(a, scale), b)),
    );
  },
});

/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
export const addcdiv = operation("addcdiv", {
  forms: EVERY_FORM,
  parameters: THREE_AND_A_SCALE,
  run(input, first, second, value): Tensor {
    const scale = plainValue(value);
    const dtype = floatingType(resultType([input, first, second]));
    return computeAs(dtype, [input, first, second], (x, a, b) =>
      add(x, div(scale === 1 ? a : mul(a, scale), b)),
    );
  },
});

/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
export const lerp = operation("lerp", {
  forms: EVERY_FORM,
  parameters: [operand("input"), operand("end"), operand("weight")],
  derivative: {
    input:
      ({ weight }) =>
      (gradient) =>
        mul(gradient, sub(1, weight)),
    end:
      ({ weight }) =>
      (gradient) =>
        mul(gradient, weight),
    weight:
      ({ input, end }) =>
      (gradient) =>
        mul(gradient, sub(end, input)),
  },
  run(input, end, weight, target): Tensor {
    const operands = [input, end, weight];
    return lerpKernel(operands, floatingType(resultType(operands)), target);
  },
});

/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
export const where = overloaded(
  operation("where", {
    forms: FUNCTION_AND_METHOD,
    parameters: [mask("condition"), operand("input"), operand("other")],
    receiver: "input",
    derivative: {
      input:
        ({ condition }) =>
        (gradient): Tensor =>
          where(condition, gradient, 0),
      other:
        ({ condition }) =>
        (gradient): Tensor =>
          where(condition, 0, gradient),
    },
    run: (condition, input, other, target): Tensor =>
      choose([condition, input, other], resultType([input, other]), target),
  }),
  operation("where", {
    parameters: [tensor("condition")],
    run: (condition): Tensor[] => coordinatesOf(positionsOfSet(condition), condition.sizes),
  }),
);
