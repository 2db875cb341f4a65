// Spread and covariance. Integers give the default floating type.
import { isInteger } from "../../protocol/dtype.ts";
import { matmul } from "../algebra/products.ts";
import { reducedCount, unreduced } from "../autograd/reductions.ts";
import { FUNCTION_AND_METHOD, operation, overloaded, type Overloads } from "../declaration/operation.ts";
import { INPUT, KEEPDIM, flag, optional, real, tensor } from "../declaration/parameters.ts";
import type { Signature } from "../declaration/signatures.ts";
import { computeAs } from "../drivers/precision.ts";
import { DIMS, reduction } from "../drivers/reduction.ts";
import { areEqual, type Sizes } from "../layout/shape.ts";
import { describe, deviceOf, type Tensor } from "../tensor.ts";
import { exactFloatingType, floatingType, widened } from "../types/promotion.ts";
import { mul, sqrt, sub } from "./arithmetic.ts";
import { where } from "./ternary.ts";
import { eq, ge } from "./comparison.ts";
import { ones } from "./creation.ts";
import { diagonal } from "./diagonals.ts";
import { div } from "./division.ts";
import { all } from "./logic.ts";
import { reshape, squeeze, unsqueeze } from "./reshaping.ts";
import { clamp, clampMin } from "./rounding.ts";
import { mean, sum } from "./sums.ts";
import { t } from "./views.ts";

const OVER_DIMS = [INPUT, DIMS, optional(flag("unbiased")), KEEPDIM, optional(real("correction"))] as const;
const OVER_ALL = [INPUT, flag("unbiased")] as const;

type Spread = Overloads<
  [
    Signature<typeof OVER_DIMS, Tensor, "function" | "method", "input">,
    Signature<typeof OVER_ALL, Tensor, "function" | "method", "input">,
  ]
>;

/** Half the variance's derivative. */
function halfSlopes(input: Tensor, dim: Sizes | null, correction: number): Tensor {
  return div(sub(input, mean(input, dim, true)), Math.max(reducedCount(input.sizes, dim) - correction, 0));
}

function spread(name: string, scale: (gradient: Tensor, result: Tensor) => Tensor): Spread {
  const run = reduction(name);
  const overDims = operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: OVER_DIMS,
    derivative: {
      input:
        ({ input, result, dim, unbiased, correction }) =>
        (gradient) =>
          mul(
            unreduced(scale(gradient, result), input.sizes, dim),
            halfSlopes(input, dim, correction ?? Number(unbiased ?? true)),
          ),
    },
    run(input, dim, unbiased, keepdim, correction): Tensor {
      if (unbiased !== null && correction !== null)
        throw new TypeError("expected unbiased or correction, but got both");
      const result = floatingType(widened(input.dtype));
      return run(input, dim, keepdim, {
        common: exactFloatingType(input.dtype),
        result,
        parameter: correction ?? Number(unbiased ?? true),
      });
    },
  });
  const overAll = operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: OVER_ALL,
    run: (input, unbiased): Tensor => overDims(input, null, unbiased),
  });
  return overloaded(overDims, overAll);
}

/**
 * The variance over some dimensions, or over all. The sum of squares is divided by the count less
 * `correction`, which is 1 unless `unbiased` is false.
 * @example torch.tensor([1e9 + 1, 1e9 + 2, 1e9 + 3]).var() // 1
 */
const variance = spread("var", (gradient) => mul(gradient, 2));
export { variance as var };

/**
 * The standard deviation, which is the square root of `var`.
 * @example torch.tensor([1, 3]).std({ correction: 0 }) // 1
 */
export const std = spread("std", (gradient, result) => where(eq(result, 0), 0, div(gradient, result)));

function checkWeights(name: string, weights: Tensor | null, count: number): void {
  if (weights === null) return;
  if (!areEqual(weights.sizes, [count]) || (name === "fweights" && !isInteger(weights.dtype))) {
    throw new RangeError(
      `expected ${name} to be ${count} ${name === "fweights" ? "integers" : "numbers"}, but got ${describe(weights)}`,
    );
  }
  if (!all(ge(weights, 0)) || (count > 0 && all(eq(weights, 0))))
    throw new RangeError(`expected ${name} of at least 0, and not all 0`);
}

/**
 * The covariance matrix of the rows, each of which is a variable. `fweights` counts each observation, and
 * `aweights` weighs it.
 * @example torch.tensor([[1, 2, 3], [6, 4, 2]]).cov() // [[1, -2], [-2, 4]]
 */
export const cov = operation("cov", {
  forms: FUNCTION_AND_METHOD,
  parameters: [
    INPUT,
    optional(real("correction"), 1),
    optional(tensor("fweights")),
    optional(tensor("aweights")),
  ],
  run(input, correction, fweights, aweights): Tensor {
    if (input.ndim > 2) throw new RangeError(`expected at most 2 dimensions, but got ${describe(input)}`);
    const rows = input.ndim === 2 ? input : reshape(input, 1, input.numel());
    const count = rows.sizes[1];
    checkWeights("fweights", fweights, count);
    checkWeights("aweights", aweights, count);
    const given = [fweights, aweights].map((weights) => weights ?? ones(count, "int8", deviceOf(input)));
    return computeAs(floatingType(widened(input.dtype)), [rows, ...given], (x, frequency, importance) => {
      const weights = mul(frequency, importance);
      const total = sum(weights);
      const centred = sub(x, div(sum(mul(x, weights), 1, true), total));
      const freedom = sub(
        total,
        aweights ? div(mul(sum(mul(weights, importance)), correction), total) : correction,
      );
      return squeeze(div(matmul(centred, t(mul(centred, weights))), clampMin(freedom, 0)));
    });
  },
});

/**
 * Pearson's correlation between each pair of rows.
 * @example torch.tensor([[1, 2, 3], [6, 4, 2]]).corrcoef() // [[1, -1], [-1, 1]]
 */
export const corrcoef = operation("corrcoef", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  run: (input): Tensor =>
    computeAs(floatingType(widened(input.dtype)), [input], (x) => {
      const covariance = cov(x);
      if (covariance.ndim === 0) return div(covariance, covariance);
      const deviations = sqrt(diagonal(covariance));
      return clamp(div(div(covariance, unsqueeze(deviations, 1)), deviations), -1, 1);
    }),
});
