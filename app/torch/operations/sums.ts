import { isFloating } from "../../protocol/dtype.ts";
import { productsOfOthers, reducedCount, unreduced } from "../autograd/reductions.ts";
import type { Call, Rule } from "../declaration/derivative.ts";
import { FUNCTION_AND_METHOD, operation, type Operation } from "../declaration/operation.ts";
import { DTYPE, INPUT, KEEPDIM } from "../declaration/parameters.ts";
import { computeAs } from "../drivers/precision.ts";
import { DIMS, reduction } from "../drivers/reduction.ts";
import type { Tensor } from "../tensor.ts";
import { accumulatingType, floatingType, widened } from "../types/promotion.ts";
import { add, mul, sub } from "./arithmetic.ts";
import { where } from "./ternary.ts";
import { eq, isfinite, isnan } from "./comparison.ts";
import { to } from "./conversion.ts";
import { div } from "./division.ts";
import { exp, log } from "./exponential.ts";
import { amax } from "./extremes.ts";
import { reshape } from "./reshaping.ts";
import { expand } from "./views.ts";

const sumKernel = reduction("sum");
const nansumKernel = reduction("nansum");
const meanKernel = reduction("mean");

const OVER_DIMS_AS_TYPE = [INPUT, DIMS, KEEPDIM, DTYPE] as const;

function accumulation(
  name: string,
  rule: Rule<Call<typeof OVER_DIMS_AS_TYPE>>,
): Operation<typeof OVER_DIMS_AS_TYPE> {
  const run = reduction(name);
  return operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: OVER_DIMS_AS_TYPE,
    derivative: { input: rule },
    run(input, dim, keepdim, dtype): Tensor {
      const own = widened(input.dtype);
      return run(input, dim, keepdim, {
        common: widened(dtype ?? own),
        result: dtype ?? accumulatingType(own),
      });
    },
  });
}

/**
 * The sum over some dimensions, or over all. Integers give int64. With `dtype`, elements are converted first.
 * @example torch.tensor([[1, 5], [7, 3]]).sum(1, true) // [[6], [10]]
 */
export const sum = accumulation(
  "sum",
  ({ dim }, { sizes }) =>
    (gradient) =>
      expand(unreduced(gradient, sizes, dim), sizes),
);

/**
 * The mean over some dimensions, or over all. Integers give the default floating type.
 * @example torch.tensor([[1, 5], [7, 3]]).mean({ dim: 0 }) // [4, 4]
 */
export const mean = operation("mean", {
  forms: FUNCTION_AND_METHOD,
  parameters: OVER_DIMS_AS_TYPE,
  derivative: {
    input:
      ({ dim }, { sizes }) =>
      (gradient) =>
        expand(unreduced(div(gradient, reducedCount(sizes, dim)), sizes, dim), sizes),
  },
  run(input, dim, keepdim, dtype): Tensor {
    const own = widened(input.dtype);
    return meanKernel(input, dim, keepdim, { common: floatingType(widened(dtype ?? own)) });
  },
});

/**
 * The product over some dimensions, or over all. Integers give int64.
 * @example torch.tensor([2, 3, 4]).prod() // 24
 */
export const prod = accumulation(
  "prod",
  ({ input, dim }) =>
    (gradient) =>
      mul(unreduced(gradient, input.sizes, dim), productsOfOthers(input, dim)),
);

/**
 * How many elements are not zero, over some dimensions or all.
 * @example torch.tensor([0, 5, NaN]).countNonzero() // 2
 */
export const countNonzero = operation("countNonzero", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, DIMS],
  run: (input, dim): Tensor => sumKernel(input, dim, false, { common: "bool", result: "int64" }),
});

/**
 * The sum of the elements that are not NaN.
 * @example torch.tensor([1, NaN, 2]).nansum() // 3
 */
export const nansum = operation("nansum", {
  forms: FUNCTION_AND_METHOD,
  parameters: OVER_DIMS_AS_TYPE,
  derivative: {
    input:
      ({ input, dim }) =>
      (gradient) =>
        where(isnan(input), 0, unreduced(gradient, input.sizes, dim)),
  },
  run(input, dim, keepdim, dtype): Tensor {
    if (!isFloating(input.dtype)) return sum(input, dim, keepdim, dtype);
    const result = dtype ?? widened(input.dtype);
    if (!isFloating(result)) return sum(where(isnan(input), 0, input), dim, keepdim, dtype);
    return nansumKernel(input, dim, keepdim, { common: widened(result), result });
  },
});

/**
 * The mean of the elements that are not NaN.
 * @example torch.tensor([1, NaN, 2]).nanmean() // 1.5
 */
export const nanmean = operation("nanmean", {
  forms: FUNCTION_AND_METHOD,
  parameters: OVER_DIMS_AS_TYPE,
  run(input, dim, keepdim, dtype): Tensor {
    const result = floatingType(widened(dtype ?? input.dtype));
    // The total may be too large for the result's type.
    const total = nansum(input, dim, keepdim, "float64");
    return to(div(total, sum(eq(input, input), dim, keepdim)), result);
  },
});

/**
 * `log(sum(exp(x)))` over some dimensions, or over all, without overflow.
 * @example torch.tensor([1000, 1000]).logsumexp(0) // 1000.6931
 */
export const logsumexp = operation("logsumexp", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, DIMS, KEEPDIM],
  derivative: {
    input:
      ({ input, result, dim }) =>
      (gradient) =>
        mul(unreduced(gradient, input.sizes, dim), exp(sub(input, unreduced(result, input.sizes, dim)))),
  },
  run: (input, dim, keepdim): Tensor =>
    computeAs(floatingType(widened(input.dtype)), [input], (x) => {
      if (x.numel() === 0) return log(sum(x, dim, keepdim));
      const largest = amax(x, dim, true);
      const shift = where(isfinite(largest), largest, 0);
      const shifted = log(sum(exp(sub(x, shift)), dim, keepdim));
      return add(shifted, reshape(shift, shifted.sizes));
    }),
});
