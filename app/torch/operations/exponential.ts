// Exponentials, logarithms and special functions. Integers give the default floating type.
import { recording } from "../autograd/mode.ts";
import { FUNCTION_AND_METHOD } from "../declaration/operation.ts";
import { binary, elementwise, type Unary, unaryByInput, unaryByResult } from "../drivers/elementwise.ts";
import { Tensor } from "../tensor.ts";
import { floatingType, type Operand } from "../types/promotion.ts";
import { add, mul, neg, square, sub } from "./arithmetic.ts";
import { where } from "./ternary.ts";
import { lt } from "./comparison.ts";
import { double, to } from "./conversion.ts";
import { div, reciprocal } from "./division.ts";
import { frac } from "./rounding.ts";
import { tan } from "./trigonometry.ts";

/** `scale * exp(-x ** 2) / sqrt(pi)` */
function bell(input: Tensor, scale: number): Tensor {
  return mul(exp(neg(square(input))), scale / Math.sqrt(Math.PI));
}

/** Of 1 / x^2, 1 / x^4 and so on in digamma's asymptotic series, which from 10 up is exact to float64. */
const DIGAMMA_SERIES = [1 / 12, -1 / 120, 1 / 252, -1 / 240, 1 / 132, -691 / 32760, 1 / 12];
const DIGAMMA_SHIFT = 10;

/** The derivative of `lgamma`. A negative argument is reflected. */
function digamma(input: Tensor): Tensor {
  const given = double(input);
  const isNegative = lt(given, 0);
  const positive = where(isNegative, sub(1, given), given);
  const far = add(positive, DIGAMMA_SHIFT);
  const inverse = reciprocal(square(far));
  const series = DIGAMMA_SERIES.reduceRight<Operand>((rest, term) => mul(add(rest, term), inverse), 0);
  let result = sub(sub(log(far), div(0.5, far)), series);
  for (let step = 0; step < DIGAMMA_SHIFT; step++) result = sub(result, reciprocal(add(positive, step)));
  const turn = mul(frac(where(isNegative, given, 0.25)), Math.PI);
  return to(where(isNegative, sub(result, div(Math.PI, tan(turn))), result), input.dtype);
}

/**
 * e to the power of each element.
 * @example torch.tensor([0, 1]).exp() // [1, 2.7183]
 */
export const exp: Unary = unaryByResult("exp", floatingType, (gradient, result) => mul(gradient, result));

/**
 * 2 to the power of each element.
 * @example torch.tensor([-1, 3]).exp2() // [0.5, 8]
 */
export const exp2: Unary = unaryByResult("exp2", floatingType, (gradient, result) =>
  mul(gradient, mul(result, Math.LN2)),
);

/**
 * `exp(x) - 1`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).expm1() * 1e20 // [1]
 */
export const expm1: Unary = unaryByResult("expm1", floatingType, (gradient, result) =>
  mul(gradient, add(result, 1)),
);

/**
 * The natural logarithm of each element.
 * @example torch.tensor([1, 0, -1]).log() // [0, -Infinity, NaN]
 */
export const log: Unary = unaryByInput("log", floatingType, (gradient, input) => div(gradient, input));

/**
 * The logarithm to base 2.
 * @example torch.tensor([8]).log2() // [3]
 */
export const log2: Unary = unaryByInput("log2", floatingType, (gradient, input) =>
  div(gradient, mul(input, Math.LN2)),
);

/**
 * The logarithm to base 10.
 * @example torch.tensor([1000]).log10() // [3]
 */
export const log10: Unary = unaryByInput("log10", floatingType, (gradient, input) =>
  div(gradient, mul(input, Math.LN10)),
);

/**
 * `log(1 + x)`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).log1p() * 1e20 // [1]
 */
export const log1p: Unary = unaryByInput("log1p", floatingType, (gradient, input) =>
  div(gradient, add(input, 1)),
);

/**
 * `log(exp(input) + exp(other))`, without overflow.
 * @example torch.tensor([1000]).logaddexp(1000) // [1000.6931]
 */
export const logaddexp = binary("logaddexp", floatingType, FUNCTION_AND_METHOD, {
  input:
    ({ input, other }) =>
    (gradient) =>
      mul(gradient, sigmoid(sub(input, other))),
  other:
    ({ input, other }) =>
    (gradient) =>
      mul(gradient, sigmoid(sub(other, input))),
});

const sigmoidBackward = elementwise("sigmoidBackward");

/**
 * The logistic function, `1 / (1 + exp(-x))`.
 * @example torch.tensor([0, 1000]).sigmoid() // [0.5, 1]
 */
export const sigmoid: Unary = unaryByResult("sigmoid", floatingType, (gradient, result) =>
  recording ? mul(gradient, mul(result, sub(1, result))) : sigmoidBackward([gradient, result], result.dtype),
);

/**
 * The error function.
 * @example torch.tensor([0, 1]).erf() // [0, 0.8427]
 */
export const erf: Unary = unaryByInput("erf", floatingType, (gradient, input) =>
  mul(gradient, bell(input, 2)),
);

/**
 * `1 - erf(x)`, without the loss of digits in the tail.
 * @example torch.tensor([1]).erfc() // [0.1573]
 */
export const erfc: Unary = unaryByInput("erfc", floatingType, (gradient, input) =>
  mul(gradient, bell(input, -2)),
);

/**
 * The logarithm of the absolute value of the gamma function.
 * @example torch.tensor([5]).lgamma().exp() // [24]
 */
export const lgamma: Unary = unaryByInput("lgamma", floatingType, (gradient, input) =>
  mul(gradient, digamma(input)),
);
