// Sorting and searching. Every sort is stable, and NaN comes after every number.
import { picked } from "../autograd/picking.ts";
import { results, type Results } from "../declaration/delivery.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, KEEPDIM, choice, flag, operand, optional, tensor, whole } from "../declaration/parameters.ts";
import { picksAlong } from "../drivers/gather.ts";
import { order, search } from "../drivers/ordering.ts";
import { asType, filled } from "../elements/copy.ts";
import { NO_DIMENSIONS, areEqual, resolveDim } from "../layout/shape.ts";
import { Tensor, describe, deviceOf } from "../tensor.ts";
import { CATEGORY, FLOATING, promoteTypes, resultType } from "../types/promotion.ts";
import { gather } from "./gathering.ts";
import { squeeze } from "./reshaping.ts";

type Ranked = Results<["values", "indices"]>;

const LAST_DIM = optional(whole("dim"), -1);
const SORTED_BY = [
  INPUT,
  LAST_DIM,
  optional(flag("descending"), false),
  optional(flag("stable"), true),
] as const;

function ranked(input: Tensor, dim: number, indices: Tensor): Ranked {
  const picks = picksAlong(resolveDim(dim, input.ndim), indices.sizes, indices);
  return results(["values", "indices"], [picked(input, picks), indices]);
}

/** The dimension, once `k` is known to lie between `least` and its size. */
function checkPlace(input: Tensor, dim: number, k: number, least: number): number {
  const along = resolveDim(dim, input.ndim);
  const size = input.sizes[along] ?? 1;
  if (k >= least && k <= size) return along;
  throw new RangeError(
    `k = ${k} is out of range for dimension ${along} of ${describe(input)}: expected ${least} to ${size}`,
  );
}

/**
 * The indices that sort the elements along a dimension.
 * @example torch.tensor([30, 10, 20]).argsort() // [1, 2, 0]
 */
export const argsort = operation("argsort", {
  forms: FUNCTION_AND_METHOD,
  parameters: SORTED_BY,
  run(input, dim, descending): Tensor {
    const along = resolveDim(dim, input.ndim);
    return order(input, along, 0, input.sizes[along] ?? 1, descending);
  },
});

/**
 * The elements in order along a dimension, as `[values, indices]`.
 * @example torch.tensor([30, 10, 20]).sort({ descending: true }) // [[30, 20, 10], [0, 2, 1]]
 */
export const sort = operation("sort", {
  forms: FUNCTION_AND_METHOD,
  parameters: SORTED_BY,
  run: (input, dim, descending): Ranked => ranked(input, dim, argsort(input, dim, descending)),
});

/**
 * The `k` largest or smallest elements along a dimension, in order, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).topk(2).values // [9, 5]
 */
export const topk = operation("topk", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("k"), LAST_DIM, optional(flag("largest"), true), optional(flag("sorted"), true)],
  run: (input, k, dim, largest): Ranked =>
    ranked(input, dim, order(input, checkPlace(input, dim, k, 0), 0, k, largest)),
});

/**
 * The `k`th smallest element along a dimension, counting from 1, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).kthvalue(2) // [5, 2]
 */
export const kthvalue = operation("kthvalue", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("k"), LAST_DIM, KEEPDIM],
  run(input, k, dim, keepdim): Ranked {
    const kept = ranked(input, dim, order(input, checkPlace(input, dim, k, 1), k - 1, 1, false));
    return keepdim
      ? kept
      : results(
          ["values", "indices"],
          kept.map((item) => squeeze(item, dim)),
        );
  },
});

const OUT_INT32 = optional(flag("outInt32"), false);

/**
 * Where each value would go in the last dimension of a sorted tensor: before its equals, or with `right`
 * after them. `sorter` gives the indices that sort an unsorted one.
 * @example torch.searchsorted(torch.tensor([1, 3, 5]), torch.tensor([3, 4])) // [1, 2]
 */
export const searchsorted = operation("searchsorted", {
  parameters: [
    tensor("sortedSequence"),
    operand("values"),
    OUT_INT32,
    optional(flag("right")),
    optional(choice("side", ["left", "right"])),
    optional(tensor("sorter")),
  ],
  run(sequence, wanted, outInt32, right, side, sorter): Tensor {
    if (side === "left" && right) throw new RangeError('side "left" contradicts right');
    const promoted =
      wanted instanceof Tensor ? promoteTypes(sequence.dtype, wanted.dtype) : resultType([sequence, wanted]);
    const common = wanted instanceof Tensor || CATEGORY[promoted] === FLOATING ? promoted : "int64";
    const values =
      wanted instanceof Tensor ? wanted : filled(NO_DIMENSIONS, wanted, common, deviceOf(sequence));
    if (
      sequence.ndim === 0 ||
      (sequence.ndim > 1 && !areEqual(sequence.sizes.slice(0, -1), values.sizes.slice(0, -1)))
    ) {
      throw new RangeError(
        `expected a sorted vector, or shapes that differ only in the last dimension, but got ${describe(sequence)} and ${describe(values)}`,
      );
    }
    if (sorter && !areEqual(sorter.sizes, sequence.sizes)) {
      throw new RangeError(
        `expected a sorter shaped like ${describe(sequence)}, but got ${describe(sorter)}`,
      );
    }
    const places = search(
      sorter ? gather(sequence, -1, sorter) : sequence,
      values,
      common,
      right === true || side === "right",
    );
    return outInt32 ? asType(places, "int32") : places;
  },
});
