// Distinct values, and the commonest one.
import { results, type Results } from "../declaration/delivery.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, KEEPDIM, flag, optional, whole } from "../declaration/parameters.ts";
import { picksAlong, readPicks, writePicks } from "../drivers/gather.ts";
import { choose, positionsOfSet } from "../drivers/masks.ts";
import { checkNotEmpty } from "../drivers/reduction.ts";
import { filled } from "../elements/copy.ts";
import { existingDim, resolveDim } from "../layout/shape.ts";
import { allocate, deviceOf, type Tensor } from "../tensor.ts";
import { add, sub } from "./arithmetic.ts";
import { ne } from "./comparison.ts";
import { argmax } from "./extremes.ts";
import { gather, indexSelect } from "./gathering.ts";
import { cat } from "./joining.ts";
import { flatten, reshape, squeeze, unflatten } from "./reshaping.ts";
import { cummax, cumsum, diff } from "./cumulative.ts";
import { arange } from "./sequences.ts";
import { sort } from "./sorting.ts";
import { movedim, narrow, select } from "./views.ts";

/** True at the first of each run of equal elements along the last dimension. */
function runStarts(sorted: Tensor): Tensor {
  const starts = filled(sorted.sizes, true, "bool", deviceOf(sorted));
  const length = sorted.sizes[sorted.ndim - 1] - 1;
  if (length > 0)
    ne(narrow(sorted, -1, 1, length), narrow(sorted, -1, 0, length), { out: narrow(starts, -1, 1, length) });
  return starts;
}

interface Groups {
  /** Where each distinct value first occurs, from the smallest value up. */
  readonly firsts: Tensor;
  readonly counts: () => Tensor;
  /** Which of the distinct values each element is. */
  readonly ranks: () => Tensor;
}

function groupsOf(vector: Tensor): Groups {
  const [sorted, indices] = sort(vector);
  const flags = runStarts(sorted);
  const starts = positionsOfSet(flags);
  return {
    firsts: readPicks(indices, picksAlong(0, starts.sizes, starts)),
    counts: () => diff(starts, { append: filled([1], vector.numel(), "int64", deviceOf(vector)) }),
    ranks: () =>
      writePicks(
        allocate(vector.sizes, "int64", deviceOf(vector)),
        picksAlong(0, vector.sizes, indices),
        sub(cumsum(flags, 0), 1),
      ),
  };
}

/** One key for each slice, which orders as the slices do. Each round ranks pairs of columns as one. */
function sliceKeys(input: Tensor, dim: number): Tensor {
  const count = input.sizes[dim];
  if (input.numel() === 0) return allocate([count], "int64", deviceOf(input), true);
  let keys = reshape(movedim(input, dim, 0), count, -1);
  while (keys.sizes[1] > 1) {
    const groups = groupsOf(flatten(keys));
    const ranks = cat(
      [
        reshape(groups.ranks(), keys.sizes),
        allocate([count, keys.sizes[1] % 2], "int64", deviceOf(input), true),
      ],
      1,
    );
    const pairs = unflatten(ranks, 1, [-1, 2]);
    keys = add(select(pairs, 2, 1), select(pairs, 2, 0), groups.firsts.numel());
  }
  return flatten(keys);
}

/**
 * The distinct elements, or the distinct slices along `dim`, in order. On request it gives
 * `[values, inverseIndices, counts]`, or two of those: each element's place among the values, and their counts.
 * @example torch.tensor([3, 1, 3]).unique() // [1, 3]
 * @example torch.tensor([3, 1, 3]).unique({ returnInverse: true, returnCounts: true }) // [[1, 3], [1, 0, 1], [1, 2]]
 */
export const unique = operation("unique", {
  forms: FUNCTION_AND_METHOD,
  parameters: [
    INPUT,
    optional(flag("sorted"), true),
    optional(flag("returnInverse"), false),
    optional(flag("returnCounts"), false),
    optional(whole("dim")),
  ],
  run(input, _sorted, returnInverse, returnCounts, dim): Tensor | Tensor[] {
    const source = dim === null ? flatten(input) : input;
    const along = existingDim(dim ?? 0, source.ndim);
    const groups = groupsOf(sliceKeys(source, along));
    const all = [indexSelect(source, along, groups.firsts)];
    if (returnInverse) all.push(dim === null ? reshape(groups.ranks(), input.sizes) : groups.ranks());
    if (returnCounts) all.push(groups.counts());
    const fields = [
      "values",
      ...(returnInverse ? ["inverseIndices"] : []),
      ...(returnCounts ? ["counts"] : []),
    ];
    return all.length === 1 ? all[0] : (results(fields, all) as unknown as Tensor[]);
  },
});

/**
 * The commonest value along a dimension, as `[values, indices]`. The smallest wins a tie, and the index is
 * that of its last occurrence.
 * @example torch.tensor([2, 7, 2, 5]).mode() // [2, 2]
 */
export const mode = operation("mode", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, optional(whole("dim"), -1), KEEPDIM],
  run(input, dim, keepdim): Results<["values", "indices"]> {
    checkNotEmpty(input, [dim]);
    const along = resolveDim(dim, input.ndim);
    const sorted = sort(input.ndim === 0 ? flatten(input) : movedim(input, along, -1));
    const places = arange(input.sizes[along] ?? 1, { device: deviceOf(input) });
    const runStart = cummax(choose([runStarts(sorted.values), places, 0], "int64"), -1).values;
    const longestEnd = argmax(sub(places, runStart), -1, true);
    const picked = sorted.map((item) => movedim(gather(item, -1, longestEnd), -1, along));
    return results(
      ["values", "indices"],
      keepdim && input.ndim > 0 ? picked : picked.map((item) => squeeze(item, along)),
    );
  },
});
