import { isComplex, isFloating, type DType } from "../../protocol/dtype.ts";
import type { Derivative } from "../declaration/derivative.ts";
import { EVERY_FORM, FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT } from "../declaration/parameters.ts";
import { OPERANDS, binary, elementwise, type Binary, type Unary } from "../drivers/elementwise.ts";
import { asType, filled } from "../elements/copy.ts";
import { NO_DIMENSIONS } from "../layout/shape.ts";
import { Tensor, deviceOf } from "../tensor.ts";
import {
  CATEGORY,
  FLOATING,
  computeType,
  promoteTypes,
  resultType,
  sameType,
  widened,
  type Operand,
} from "../types/promotion.ts";
import { canHold, plainValue, type Scalar } from "../types/scalar.ts";
import { mul } from "./arithmetic.ts";
import { where } from "./ternary.ts";

/**
 * A scalar and a type in which integers compare with it exactly, even where their own type cannot hold it.
 */
function exactly(dtype: DType, scalar: Scalar): [Scalar, DType] {
  const value = plainValue(scalar);
  if (typeof value === "number" && !Number.isInteger(value)) return [value, "float64"];
  if (dtype === "bool" ? Number(value) === 0 || Number(value) === 1 : canHold(dtype, value))
    return [value, dtype];
  return [value > 0 ? Infinity : -Infinity, "float64"];
}

function comparable(a: Operand, b: Operand): [Operand[], DType] {
  const isExact = (item: Operand): item is Tensor =>
    item instanceof Tensor && CATEGORY[item.dtype] < FLOATING;
  if (isExact(a) && isExact(b)) return [[a, b], promoteTypes(a.dtype, b.dtype)];
  if (isExact(a) && !(b instanceof Tensor)) {
    const [value, common] = exactly(widened(a.dtype), b);
    return [[a, value], common];
  }
  if (isExact(b) && !(a instanceof Tensor)) {
    const [operands, common] = comparable(b, a);
    return [operands.reverse(), common];
  }
  const common = resultType([a, b]);
  if (computeType(common) === common) return [[a, b], common];
  // Rounded first, so that a half tensor made from 0.1 equals 0.1.
  const rounded = (item: Operand): Tensor =>
    item instanceof Tensor ? asType(item, common) : filled(NO_DIMENSIONS, item, common);
  return [[rounded(a), rounded(b)], common];
}

function comparison(name: string, kernelName = name): Binary {
  const run = elementwise(kernelName);
  return operation(name, {
    forms: EVERY_FORM,
    parameters: OPERANDS,
    run(input, other, target): Tensor {
      const [operands, common] = kernelName === name ? comparable(input, other) : comparable(other, input);
      return run(operands, common, target, "bool");
    },
  });
}

/**
 * Where the two are equal, which is the operator `==`.
 * @example torch.tensor([1, 2, 3]).eq(2) // [false, true, false]
 */
export const eq = comparison("eq");

/**
 * Where the two differ, which is the operator `!=`.
 * @example torch.tensor([1, 2, 3]).ne(2) // [true, false, true]
 */
export const ne = comparison("ne");

/**
 * Where `input` is less, which is the operator `<`.
 * @example torch.tensor([1, 2, 3]).lt(2) // [true, false, false]
 */
export const lt = comparison("lt");

/**
 * Where `input` is less or equal, which is the operator `<=`.
 * @example torch.tensor([1, 2, 3]).le(2) // [true, true, false]
 */
export const le = comparison("le");

/**
 * Where `input` is greater, which is the operator `>`.
 * @example torch.tensor([1, 2, 3]).gt(2) // [false, false, true]
 */
export const gt = comparison("gt", "lt");

/**
 * Where `input` is greater or equal, which is the operator `>=`.
 * @example torch.tensor([1, 2, 3]).ge(2) // [false, true, true]
 */
export const ge = comparison("ge", "le");

/** The gradient goes to the operand that was chosen, and a tie halves it. */
function pairwiseDerivative(loses: Binary): Derivative<typeof OPERANDS> {
  const share = (gradient: Tensor, own: Operand, rival: Operand): Tensor =>
    where(loses(own, rival), 0, where(eq(own, rival), mul(gradient, 0.5), gradient));
  return {
    input:
      ({ input, other }) =>
      (gradient) =>
        share(gradient, input, other),
    other:
      ({ input, other }) =>
      (gradient) =>
        share(gradient, other, input),
  };
}

/**
 * The larger of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).maximum(torch.tensor([3, 3])) // [3, 5]
 */
export const maximum = binary("maximum", sameType, FUNCTION_AND_METHOD, pairwiseDerivative(lt));

/**
 * The smaller of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).minimum(torch.tensor([3, 3])) // [1, 3]
 */
export const minimum = binary("minimum", sameType, FUNCTION_AND_METHOD, pairwiseDerivative(gt));

/** `otherwise` is the answer for a type that has only finite numbers. */
function classifier(
  name: string,
  kernelName: string,
  arity: number,
  otherwise: boolean,
): Unary<"function" | "method"> {
  const run = elementwise(kernelName);
  return operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: [INPUT],
    run(input, target): Tensor {
      if (isFloating(input.dtype) || isComplex(input.dtype))
        return run(Array<Tensor>(arity).fill(input), widened(input.dtype), target, "bool");
      // A comparison can join a pass, where a whole mask for an encoded tensor might not fit.
      if (input.memory.isEncoded && input.dtype !== "uint64") return (otherwise ? eq : ne)(input, input);
      return filled(input.sizes, otherwise, "bool", deviceOf(input));
    },
  });
}

/**
 * Where an element is NaN.
 * @example torch.tensor([1, NaN]).isnan() // [false, true]
 */
export const isnan = classifier("isnan", "ne", 2, false);

/**
 * Where an element is infinite.
 * @example torch.tensor([-Infinity, NaN]).isinf() // [true, false]
 */
export const isinf = classifier("isinf", "isinf", 1, false);

/**
 * Where an element is neither NaN nor infinite.
 * @example torch.tensor([1, Infinity]).isfinite() // [true, false]
 */
export const isfinite = classifier("isfinite", "isfinite", 1, true);
