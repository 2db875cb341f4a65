// Circular and hyperbolic functions. Angles are in radians, and integers give the default floating type.
import { recording } from "../autograd/mode.ts";
import { EVERY_FORM } from "../declaration/operation.ts";
import { binary, elementwise, type Unary, unaryByInput, unaryByResult } from "../drivers/elementwise.ts";
import { Tensor } from "../tensor.ts";
import { floatingType, type Operand } from "../types/promotion.ts";
import { add, mul, neg, rsqrt, square, sub } from "./arithmetic.ts";
import { where } from "./ternary.ts";
import { eq } from "./comparison.ts";
import { div } from "./division.ts";

/** `a / (a ** 2 + b ** 2)`, which is taken for 0 at the origin. */
function overSquares(a: Operand, b: Operand): Tensor {
  const length = hypot(a, b);
  const safe = where(eq(length, 0), 1, length);
  return div(div(a, safe), safe);
}

/**
 * The sine of each element.
 * @example torch.tensor([0, Math.PI / 2]).sin() // [0, 1]
 */
export const sin: Unary = unaryByInput("sin", floatingType, (gradient, input) => mul(gradient, cos(input)));

/**
 * The cosine of each element.
 * @example torch.tensor([0, Math.PI]).cos() // [1, -1]
 */
export const cos: Unary = unaryByInput("cos", floatingType, (gradient, input) =>
  neg(mul(gradient, sin(input))),
);

/**
 * The tangent of each element.
 * @example torch.tensor([Math.PI / 4]).tan() // [1]
 */
export const tan: Unary = unaryByResult("tan", floatingType, (gradient, result) =>
  mul(gradient, add(square(result), 1)),
);

/**
 * The inverse sine.
 * @example torch.tensor([1, 2]).asin() // [1.5708, NaN]
 */
export const asin: Unary = unaryByInput("asin", floatingType, (gradient, input) =>
  mul(gradient, rsqrt(sub(1, square(input)))),
);

/**
 * The inverse cosine.
 * @example torch.tensor([1, -1]).acos() // [0, 3.1416]
 */
export const acos: Unary = unaryByInput("acos", floatingType, (gradient, input) =>
  neg(mul(gradient, rsqrt(sub(1, square(input))))),
);

/**
 * The inverse tangent.
 * @example torch.tensor([1]).atan() // [0.7854]
 */
export const atan: Unary = unaryByInput("atan", floatingType, (gradient, input) =>
  div(gradient, add(square(input), 1)),
);

/**
 * The angle of the point whose y is `input` and whose x is `other`.
 * @example torch.tensor([1]).atan2(-1) // [2.3562]
 */
export const atan2 = binary("atan2", floatingType, EVERY_FORM, {
  input:
    ({ input, other }) =>
    (gradient) =>
      mul(gradient, overSquares(other, input)),
  other:
    ({ input, other }) =>
    (gradient) =>
      neg(mul(gradient, overSquares(input, other))),
});

/**
 * `sqrt(input ** 2 + other ** 2)`, without overflow.
 * @example torch.tensor([3]).hypot(4) // [5]
 */
export const hypot = binary("hypot", floatingType, EVERY_FORM, {
  input:
    ({ input, result }) =>
    (gradient) =>
      mul(gradient, div(input, result)),
  other:
    ({ other, result }) =>
    (gradient) =>
      mul(gradient, div(other, result)),
});

/**
 * The hyperbolic sine.
 * @example torch.tensor([1]).sinh() // [1.1752]
 */
export const sinh: Unary = unaryByInput("sinh", floatingType, (gradient, input) =>
  mul(gradient, cosh(input)),
);

/**
 * The hyperbolic cosine.
 * @example torch.tensor([1]).cosh() // [1.5431]
 */
export const cosh: Unary = unaryByInput("cosh", floatingType, (gradient, input) =>
  mul(gradient, sinh(input)),
);

const tanhBackward = elementwise("tanhBackward");

/**
 * The hyperbolic tangent.
 * @example torch.tensor([1, 100]).tanh() // [0.7616, 1]
 */
export const tanh: Unary = unaryByResult("tanh", floatingType, (gradient, result) =>
  recording ? mul(gradient, sub(1, square(result))) : tanhBackward([gradient, result], result.dtype),
);

/**
 * The inverse hyperbolic sine.
 * @example torch.tensor([1]).asinh() // [0.8814]
 */
export const asinh: Unary = unaryByInput("asinh", floatingType, (gradient, input) =>
  div(gradient, hypot(input, 1)),
);

/**
 * The inverse hyperbolic cosine.
 * @example torch.tensor([1, 2]).acosh() // [0, 1.317]
 */
export const acosh: Unary = unaryByInput("acosh", floatingType, (gradient, input) =>
  mul(gradient, rsqrt(sub(square(input), 1))),
);

/**
 * The inverse hyperbolic tangent.
 * @example torch.tensor([0.5, 1]).atanh() // [0.5493, Infinity]
 */
export const atanh: Unary = unaryByInput("atanh", floatingType, (gradient, input) =>
  div(gradient, sub(1, square(input))),
);
