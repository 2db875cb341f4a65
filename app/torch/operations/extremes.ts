import { picked } from "../autograd/picking.ts";
import { sharedAmongTies } from "../autograd/reductions.ts";
import { results, type Results } from "../declaration/delivery.ts";
import {
  FUNCTION_AND_METHOD,
  operation,
  overloaded,
  type Operation,
  type Overloads,
} from "../declaration/operation.ts";
import { INPUT, KEEPDIM, optional, tensor, whole } from "../declaration/parameters.ts";
import type { Signature } from "../declaration/signatures.ts";
import { picksAlong } from "../drivers/gather.ts";
import { DIMS, checkNotEmpty, reduction } from "../drivers/reduction.ts";
import { resolveDim } from "../layout/shape.ts";
import type { Tensor } from "../tensor.ts";
import { widened } from "../types/promotion.ts";
import { maximum, minimum } from "./comparison.ts";
import { to } from "./conversion.ts";
import { squeeze } from "./reshaping.ts";

const OVER_DIMS = [INPUT, DIMS, KEEPDIM] as const;
const OVER_ONE_DIM = [INPUT, optional(whole("dim")), KEEPDIM] as const;
const ALONG_DIM = [INPUT, whole("dim"), KEEPDIM] as const;
const PAIR = [INPUT, tensor("other")] as const;

function extremeValue(name: string): Operation<typeof OVER_DIMS> {
  const run = reduction(name);
  return operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: OVER_DIMS,
    derivative: {
      input:
        ({ input, result, dim }) =>
        (gradient) =>
          sharedAmongTies(gradient, input, result, dim),
    },
    run(input, dim, keepdim): Tensor {
      checkNotEmpty(input, dim);
      return run(input, dim, keepdim, { common: widened(input.dtype) });
    },
  });
}

function extremePosition(name: string): Operation<typeof OVER_ONE_DIM> {
  const run = reduction(name);
  return operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: OVER_ONE_DIM,
    run(input, dim, keepdim): Tensor {
      const dims = dim === null ? null : [dim];
      checkNotEmpty(input, dims);
      return run(input, dims, keepdim, { common: widened(input.dtype), result: "int64" });
    },
  });
}

/**
 * The largest element over some dimensions, or over all. NaN is larger than any number.
 * @example torch.tensor([[1, 5], [7, 3]]).amax(0) // [7, 5]
 */
export const amax = extremeValue("amax");

/**
 * The smallest element over some dimensions, or over all. NaN is smaller than any number.
 * @example torch.tensor([[1, 5], [7, 3]]).amin([0, 1]) // 1
 */
export const amin = extremeValue("amin");

/**
 * The index of the first largest element along a dimension, or in the flattened tensor.
 * @example torch.tensor([[1, 5], [7, 3]]).argmax(1) // [1, 0]
 */
export const argmax = extremePosition("argmax");

/**
 * The index of the first smallest element along a dimension, or in the flattened tensor.
 * @example torch.tensor([[1, 5], [7, 3]]).argmin() // 0
 */
export const argmin = extremePosition("argmin");

type Extreme = Overloads<
  [
    Signature<readonly [typeof INPUT], Tensor, "function" | "method", "input">,
    Signature<typeof PAIR, Tensor, "function" | "method", "input">,
    Signature<typeof ALONG_DIM, Results<["values", "indices"]>, "function" | "method", "input">,
  ]
>;

function extreme(
  name: string,
  value: typeof amax,
  position: typeof argmax,
  pairwise: (input: Tensor, other: Tensor) => Tensor,
): Extreme {
  const forms = FUNCTION_AND_METHOD;
  return overloaded(
    operation(name, { forms, parameters: [INPUT], run: (input): Tensor => value(input) }),
    // This overload comes first, because the next would take a 0-d tensor for a dimension.
    operation(name, { forms, parameters: PAIR, run: (input, other): Tensor => pairwise(input, other) }),
    operation(name, {
      forms,
      parameters: ALONG_DIM,
      run(input, dim, keepdim): Results<["values", "indices"]> {
        const indices = position(input, dim, true);
        const values = picked(input, picksAlong(resolveDim(dim, input.ndim), indices.sizes, indices));
        const both = [to(values, widened(input.dtype)), indices];
        return results(["values", "indices"], keepdim ? both : both.map((item) => squeeze(item, dim)));
      },
    }),
  );
}

/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
export const max = extreme("max", amax, argmax, (input, other) => maximum(input, other));

/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
export const min = extreme("min", amin, argmin, (input, other) => minimum(input, other));
