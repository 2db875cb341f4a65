import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { DTYPE, INPUT, KEEPDIM } from "../declaration/parameters.ts";
import { DIMS, reduction } from "../drivers/reduction.ts";
import type { Tensor } from "../tensor.ts";
import { accumulatingType, floatingType, widened } from "../types/promotion.ts";

const sumKernel = reduction("sum");
const meanKernel = reduction("mean");

/** The sum over some dimensions, or over all. Integers give int64. With `dtype`, elements are converted first. */
export const sum = operation("sum", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, DIMS, KEEPDIM, DTYPE],
  run(input, dim, keepdim, dtype): Tensor {
    const own = widened(input.dtype);
    return sumKernel(input, dim, keepdim, {
      common: widened(dtype ?? own),
      result: dtype ?? accumulatingType(own),
    });
  },
});

/** The mean over some dimensions, or over all. Integers give the default floating type. */
export const mean = operation("mean", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, DIMS, KEEPDIM, DTYPE],
  run(input, dim, keepdim, dtype): Tensor {
    const own = widened(input.dtype);
    return meanKernel(input, dim, keepdim, { common: floatingType(widened(dtype ?? own)) });
  },
});
