// Truth and closeness. Every element but zero is true.
import { EVERY_FORM, FUNCTION_AND_METHOD, operation, type Operation } from "../declaration/operation.ts";
import { INPUT, KEEPDIM, flag, operand, optional, real, tensor } from "../declaration/parameters.ts";
import { OPERANDS, elementwise, type Binary } from "../drivers/elementwise.ts";
import { DIMS, reduction } from "../drivers/reduction.ts";
import { asType, filled } from "../elements/copy.ts";
import { onlyElement } from "../elements/read.ts";
import { deferConversion } from "../fusion/fuse.ts";
import { NO_DIMENSIONS, areEqual } from "../layout/shape.ts";
import { Tensor } from "../tensor.ts";
import { CATEGORY, FLOATING, computeType, resultType, type Operand } from "../types/promotion.ts";
import { abs, add, mul, sub } from "./arithmetic.ts";
import { eq, isfinite, isnan, le } from "./comparison.ts";

function connective(name: string, kernelName: string): Binary {
  const run = elementwise(kernelName);
  return operation(name, {
    forms: EVERY_FORM,
    parameters: OPERANDS,
    run: (input, other, target): Tensor => run([input, other], "bool", target),
  });
}

/**
 * Where both are true.
 * @example torch.tensor([0, 2, 2]).logicalAnd(torch.tensor([1, 1, 0])) // [false, true, false]
 */
export const logicalAnd = connective("logicalAnd", "bitwiseAnd");

/**
 * Where either is true.
 * @example torch.tensor([0, 2]).logicalOr(torch.tensor([0, 0])) // [false, true]
 */
export const logicalOr = connective("logicalOr", "bitwiseOr");

/**
 * Where just one is true.
 * @example torch.tensor([0, 2]).logicalXor(torch.tensor([1, 1])) // [true, false]
 */
export const logicalXor = connective("logicalXor", "bitwiseXor");

const notKernel = elementwise("bitwiseNot");

/**
 * Where an element is zero.
 * @example torch.tensor([0, 2]).logicalNot() // [true, false]
 */
export const logicalNot = operation("logicalNot", {
  forms: EVERY_FORM,
  parameters: [INPUT],
  run: (input, target): Tensor => notKernel([input], "bool", target),
});

const OVER_DIMS = [INPUT, DIMS, KEEPDIM] as const;

function quantifier(name: string, kernelName: string): Operation<typeof OVER_DIMS, Tensor | boolean> {
  const run = reduction(kernelName);
  return operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: OVER_DIMS,
    run(input, dim, keepdim): Tensor | boolean {
      const result = run(input, dim, keepdim, {
        common: "bool",
        result: input.dtype === "uint8" ? "uint8" : "bool",
      });
      return result.ndim === 0 ? Boolean(onlyElement(result)) : result;
    },
  });
}

/**
 * Whether any element is true, over some dimensions or all. It is a plain boolean when no dimension remains.
 * @example (torch.tensor([1, 5]) > 3).any() // true
 */
export const any = quantifier("any", "amax");

/**
 * Whether every element is true, over some dimensions or all. It is a plain boolean when no dimension
 * remains.
 * @example torch.tensor([[1, 0], [1, 1]]).all(1) // [false, true]
 */
export const all = quantifier("all", "amin");

/**
 * Whether two tensors have the same shape and elements. NaN equals nothing.
 * @example torch.tensor([1, 2]).equal(torch.tensor([1, 2])) // true
 */
export const equal = operation("equal", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("other")],
  run: (input, other): boolean => areEqual(input.sizes, other.sizes) && all(eq(input, other)) === true,
});

const WITHIN_TOLERANCE = [
  operand("input"),
  operand("other"),
  optional(real("rtol"), 1e-5),
  optional(real("atol"), 1e-8),
  optional(flag("equalNan"), false),
] as const;

function closeness(input: Operand, other: Operand, rtol: number, atol: number, equalNan: boolean): Tensor {
  if (!(rtol >= 0 && atol >= 0))
    throw new RangeError(`expected tolerances of at least 0, but got ${rtol} and ${atol}`);
  const common = resultType([input, other]);
  const dtype = CATEGORY[common] === FLOATING ? computeType(common) : "float64";
  const [a, b] = [input, other]
    .map((item) => (item instanceof Tensor ? item : filled(NO_DIMENSIONS, item, dtype)))
    .map((item) => (item.dtype === dtype ? item : (deferConversion(item, dtype) ?? asType(item, dtype))));
  const distance = abs(sub(a, b));
  const near = logicalAnd(le(distance, add(mul(abs(b), rtol), atol)), isfinite(distance));
  const close = logicalOr(near, eq(a, b));
  return equalNan ? logicalOr(close, logicalAnd(isnan(a), isnan(b))) : close;
}

/**
 * Where `abs(input - other) <= atol + rtol * abs(other)`. By default `rtol` is 1e-5 and `atol` is 1e-8.
 * @example torch.tensor([1, 2]).isclose(torch.tensor([1.000001, 2.1])) // [true, false]
 */
export const isclose = operation("isclose", {
  forms: FUNCTION_AND_METHOD,
  parameters: WITHIN_TOLERANCE,
  run: closeness,
});

/**
 * Whether `isclose` holds everywhere.
 * @example torch.tensor([0.1 + 0.2]).allclose(torch.tensor([0.3])) // true
 */
export const allclose = operation("allclose", {
  forms: FUNCTION_AND_METHOD,
  parameters: WITHIN_TOLERANCE,
  run: (input, other, rtol, atol, equalNan): boolean =>
    all(closeness(input, other, rtol, atol, equalNan)) === true,
});
