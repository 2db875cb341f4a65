// Circular and hyperbolic functions. Angles are in radians, and integers give the default floating type.
import { EVERY_FORM } from "../declaration/operation.ts";
import { binary, unary } from "../drivers/elementwise.ts";
import { floatingType } from "../types/promotion.ts";

/**
 * The sine of each element.
 * @example torch.tensor([0, Math.PI / 2]).sin() // [0, 1]
 */
export const sin = unary("sin", floatingType);

/**
 * The cosine of each element.
 * @example torch.tensor([0, Math.PI]).cos() // [1, -1]
 */
export const cos = unary("cos", floatingType);

/**
 * The tangent of each element.
 * @example torch.tensor([Math.PI / 4]).tan() // [1]
 */
export const tan = unary("tan", floatingType);

/**
 * The inverse sine.
 * @example torch.tensor([1, 2]).asin() // [1.5708, NaN]
 */
export const asin = unary("asin", floatingType);

/**
 * The inverse cosine.
 * @example torch.tensor([1, -1]).acos() // [0, 3.1416]
 */
export const acos = unary("acos", floatingType);

/**
 * The inverse tangent.
 * @example torch.tensor([1]).atan() // [0.7854]
 */
export const atan = unary("atan", floatingType);

/**
 * The angle of the point whose y is `input` and whose x is `other`.
 * @example torch.tensor([1]).atan2(-1) // [2.3562]
 */
export const atan2 = binary("atan2", floatingType, EVERY_FORM);

/**
 * `sqrt(input ** 2 + other ** 2)`, without overflow.
 * @example torch.tensor([3]).hypot(4) // [5]
 */
export const hypot = binary("hypot", floatingType, EVERY_FORM);

/**
 * The hyperbolic sine.
 * @example torch.tensor([1]).sinh() // [1.1752]
 */
export const sinh = unary("sinh", floatingType);

/**
 * The hyperbolic cosine.
 * @example torch.tensor([1]).cosh() // [1.5431]
 */
export const cosh = unary("cosh", floatingType);

/**
 * The hyperbolic tangent.
 * @example torch.tensor([1, 100]).tanh() // [0.7616, 1]
 */
export const tanh = unary("tanh", floatingType);

/**
 * The inverse hyperbolic sine.
 * @example torch.tensor([1]).asinh() // [0.8814]
 */
export const asinh = unary("asinh", floatingType);

/**
 * The inverse hyperbolic cosine.
 * @example torch.tensor([1, 2]).acosh() // [0, 1.317]
 */
export const acosh = unary("acosh", floatingType);

/**
 * The inverse hyperbolic tangent.
 * @example torch.tensor([0.5, 1]).atanh() // [0.5493, Infinity]
 */
export const atanh = unary("atanh", floatingType);
