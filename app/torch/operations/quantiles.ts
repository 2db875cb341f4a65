// Medians and quantiles. A NaN among the elements gives NaN.
import { isFloating } from "../../protocol/dtype.ts";
import { sharedAmongTies } from "../autograd/reductions.ts";
import { results, type Results } from "../declaration/delivery.ts";
import { FUNCTION_AND_METHOD, operation, overloaded } from "../declaration/operation.ts";
import { INPUT, KEEPDIM, REFUSED, choice, kind, optional, whole } from "../declaration/parameters.ts";
import { checkNotEmpty } from "../drivers/reduction.ts";
import { asType, filled } from "../elements/copy.ts";
import { fromNested } from "../elements/nested.ts";
import { NO_DIMENSIONS, resolveDim } from "../layout/shape.ts";
import { Tensor, describe, deviceOf } from "../tensor.ts";
import { floatingType, widened } from "../types/promotion.ts";
import { mul, sub } from "./arithmetic.ts";
import { lerp, where } from "./ternary.ts";
import { ge, isnan, le } from "./comparison.ts";
import { contiguous, to } from "./conversion.ts";
import { max } from "./extremes.ts";
import { indexSelect } from "./gathering.ts";
import { all, logicalAnd } from "./logic.ts";
import { flatten, reshape } from "./reshaping.ts";
import { ceil, floor, round } from "./rounding.ts";
import { kthvalue, sort } from "./sorting.ts";
import { movedim, narrow } from "./views.ts";

function medianAlong(input: Tensor, dim: number, keepdim: boolean): Results<["values", "indices"]> {
  checkNotEmpty(input, [dim]);
  const middle = kthvalue(
    input,
    Math.ceil((input.sizes[resolveDim(dim, input.ndim)] ?? 1) / 2),
    dim,
    keepdim,
  );
  if (!isFloating(input.dtype)) return middle;
  const largest = max(input, dim, keepdim);
  const hasNan = isnan(largest.values);
  return results(
    ["values", "indices"],
    middle.map((item, index) => where(hasNan, largest[index], item)),
  );
}

/**
 * The middle element, or the lower of the middle two. Along a dimension, it gives `[values, indices]`.
 * @example torch.tensor([4, 1, 3, 2]).median() // 2
 */
export const median = overloaded(
  operation("median", {
    forms: FUNCTION_AND_METHOD,
    parameters: [INPUT],
    derivative: {
      input:
        ({ input, result }) =>
        (gradient) =>
          sharedAmongTies(gradient, input, result, null),
    },
    run: (input): Tensor =>
      input.numel() === 0 && isFloating(input.dtype)
        ? filled(NO_DIMENSIONS, NaN, input.dtype, deviceOf(input))
        : medianAlong(flatten(input), 0, false).values,
  }),
  operation("median", {
    forms: FUNCTION_AND_METHOD,
    parameters: [INPUT, whole("dim"), KEEPDIM],
    run: medianAlong,
  }),
);

const fractions = kind<number | readonly number[] | Tensor, Tensor>(
  "a number, or a vector of them",
  (argument) => {
    if (argument instanceof Tensor) return argument;
    return typeof argument === "number" || Array.isArray(argument)
      ? fromNested(argument, "float64")
      : REFUSED;
  },
);

const INTERPOLATION = optional(
  choice("interpolation", ["linear", "lower", "higher", "nearest", "midpoint"]),
  "linear",
);

/**
 * The value below which a fraction `q` of the elements lie, along a dimension or over all. Several fractions
 * add a first dimension. `interpolation` is "linear", "lower", "higher", "nearest" or "midpoint".
 * @example torch.tensor([1, 2, 3, 4]).quantile([0.5, 1]) // [2.5, 4]
 */
export const quantile = operation("quantile", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, fractions("q"), optional(whole("dim")), KEEPDIM, INTERPOLATION],
  run(input, q, dim, keepdim, interpolation): Tensor {
    if (q.ndim > 1 || !all(logicalAnd(ge(q, 0), le(q, 1)))) {
      throw new RangeError(
        `expected q to be one or more fractions from 0 to 1, but got ${q.ndim === 0 ? Number(q) : describe(q)}`,
      );
    }
    checkNotEmpty(input, dim === null ? null : [dim]);
    const along = dim === null ? null : resolveDim(dim, input.ndim);
    const lines = along === null || input.ndim === 0 ? flatten(input) : movedim(input, along, -1);
    const sorted = to(sort(lines).values, floatingType(widened(input.dtype)));
    const last = sorted.sizes[sorted.ndim - 1] - 1;

    // A float32 `q` is multiplied in float32 where that is exact enough, so that 0.3 of 10 is 3 and not just over.
    const places = mul(
      to(flatten(q), deviceOf(input), q.dtype === "float32" && last < 2 ** 20 ? "float32" : "float64"),
      last,
    );
    const at = (rounded: Tensor): Tensor => indexSelect(sorted, -1, asType(rounded, "int64"));
    const between = (weight: Tensor | number): Tensor => lerp(at(floor(places)), at(ceil(places)), weight);
    const values = {
      linear: () => between(to(sub(places, floor(places)), sorted.dtype)),
      midpoint: () => between(0.5),
      lower: () => at(floor(places)),
      higher: () => at(ceil(places)),
      nearest: () => at(round(places)),
    }[interpolation]();

    const largest = narrow(sorted, -1, last, 1);
    const rest = input.sizes.flatMap((size, each) =>
      along !== null && each !== along ? [size] : keepdim ? [1] : [],
    );
    return reshape(contiguous(movedim(where(isnan(largest), largest, values), -1, 0)), [...q.sizes, ...rest]);
  },
});
