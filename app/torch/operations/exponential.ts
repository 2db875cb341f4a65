// Exponentials, logarithms and special functions. Integers give the default floating type.
import { FUNCTION_AND_METHOD } from "../declaration/operation.ts";
import { binary, unary } from "../drivers/elementwise.ts";
import { floatingType } from "../types/promotion.ts";

/**
 * e to the power of each element.
 * @example torch.tensor([0, 1]).exp() // [1, 2.7183]
 */
export const exp = unary("exp", floatingType);

/**
 * 2 to the power of each element.
 * @example torch.tensor([-1, 3]).exp2() // [0.5, 8]
 */
export const exp2 = unary("exp2", floatingType);

/**
 * `exp(x) - 1`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).expm1() * 1e20 // [1]
 */
export const expm1 = unary("expm1", floatingType);

/**
 * The natural logarithm of each element.
 * @example torch.tensor([1, 0, -1]).log() // [0, -Infinity, NaN]
 */
export const log = unary("log", floatingType);

/**
 * The logarithm to base 2.
 * @example torch.tensor([8]).log2() // [3]
 */
export const log2 = unary("log2", floatingType);

/**
 * The logarithm to base 10.
 * @example torch.tensor([1000]).log10() // [3]
 */
export const log10 = unary("log10", floatingType);

/**
 * `log(1 + x)`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).log1p() * 1e20 // [1]
 */
export const log1p = unary("log1p", floatingType);

/**
 * `log(exp(input) + exp(other))`, without overflow.
 * @example torch.tensor([1000]).logaddexp(1000) // [1000.6931]
 */
export const logaddexp = binary("logaddexp", floatingType, FUNCTION_AND_METHOD);

/**
 * The logistic function, `1 / (1 + exp(-x))`.
 * @example torch.tensor([0, 1000]).sigmoid() // [0.5, 1]
 */
export const sigmoid = unary("sigmoid", floatingType);

/**
 * The error function.
 * @example torch.tensor([0, 1]).erf() // [0, 0.8427]
 */
export const erf = unary("erf", floatingType);

/**
 * `1 - erf(x)`, without the loss of digits in the tail.
 * @example torch.tensor([1]).erfc() // [0.1573]
 */
export const erfc = unary("erfc", floatingType);

/**
 * The logarithm of the absolute value of the gamma function.
 * @example torch.tensor([5]).lgamma().exp() // [24]
 */
export const lgamma = unary("lgamma", floatingType);
