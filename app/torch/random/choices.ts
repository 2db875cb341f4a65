// Drawing categories by their weights.
import { results, type Results } from "../declaration/delivery.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, flag, optional, tensor, tensors, whole } from "../declaration/parameters.ts";
import { GENERATOR, checkParameter, drawExponential, drawUniform } from "../drivers/sampling.ts";
import { asType, copyInto } from "../elements/copy.ts";
import { areEqual, type Sizes } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { mul, sub } from "../operations/arithmetic.ts";
import { where } from "../operations/ternary.ts";
import { ge, gt, isfinite, lt } from "../operations/comparison.ts";
import { div } from "../operations/division.ts";
import { log } from "../operations/exponential.ts";
import { amax } from "../operations/extremes.ts";
import { take } from "../operations/gathering.ts";
import { all } from "../operations/logic.ts";
import { cumsum } from "../operations/cumulative.ts";
import { searchsorted, topk } from "../operations/sorting.ts";
import { countNonzero, mean } from "../operations/sums.ts";
import { narrow } from "../operations/views.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { widened } from "../types/promotion.ts";
import type { Generator } from "./generator.ts";
import { randint } from "./integers.ts";

const aliasTableRoutine = entry("aliasTable", "Tensor! aliases, Tensor! shares");

/** Each row in float64, scaled so that its largest is 1 and its sum cannot overflow. */
function checkedWeights(input: Tensor, mostDims: 1 | 2): Tensor {
  widened(input.dtype);
  if (input.ndim < 1 || input.ndim > mostDims || input.sizes[input.ndim - 1] === 0) {
    throw new RangeError(
      `expected a vector of weights${mostDims > 1 ? ", or a matrix of them" : ""}, but got ${describe(input)}`,
    );
  }
  if (!all(isfinite(input)) || !all(ge(input, 0)))
    throw new RangeError("a weight cannot be negative, infinite or NaN");
  const largest = amax(input, -1, true);
  if (!all(gt(largest, 0))) throw new RangeError("the weights cannot all be 0");
  return div(asType(input, "float64"), largest);
}

/**
 * Indices drawn with chances in proportion to the weights in a vector, or in each row of a matrix.
 * @example torch.tensor([0, 5, 0]).multinomial(2, true) // [1, 1]
 */
export const multinomial = operation("multinomial", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("numSamples"), optional(flag("replacement"), false), GENERATOR],
  run(input, count, replacement, generator): Tensor {
    checkParameter("numSamples", count, count > 0, "at least 1");
    const weights = checkedWeights(input, 2);
    if (replacement) {
      const totals = cumsum(weights, -1);
      const spots = mul(
        drawUniform(weights.sizes.with(-1, count), "float64", deviceOf(weights), generator),
        narrow(totals, -1, -1, 1),
      );
      return searchsorted(totals, spots, { right: true });
    }
    if (!all(ge(countNonzero(weights, -1), count))) {
      throw new RangeError(
        `cannot draw ${count} without replacement, because fewer weights than that are above 0`,
      );
    }
    // Each category gets an exponential waiting time at the rate of its weight, and the earliest win. Logarithms keep a
    // tiny weight from underflowing.
    return topk(sub(log(weights), log(drawExponential(weights.sizes, deviceOf(weights), generator))), count)
      .indices;
  },
});

/**
 * The table `[aliases, shares]` for `multinomialAlias`, from a vector of weights.
 * @example torch.multinomialAliasSetup(torch.tensor([1, 3])) // [[1, 1], [0.5, 1]]
 */
export const multinomialAliasSetup = operation("multinomialAliasSetup", {
  parameters: [tensor("probs")],
  derivative: "none",
  run(probs): Results<["aliases", "shares"]> {
    const weights = checkedWeights(probs, 1);
    const [aliases, shares] = [
      allocate(weights.sizes, "int64", deviceOf(weights)),
      div(weights, mean(weights)),
    ];
    aliasTableRoutine(aliases, shares);
    return results(["aliases", "shares"], [aliases, shares]);
  },
});

function drawByAlias(sizes: Sizes, state: Tensor[], generator: Generator): Tensor {
  const [aliases, shares] = state;
  if (
    state.length !== 2 ||
    aliases.dtype !== "int64" ||
    aliases.ndim !== 1 ||
    !areEqual(aliases.sizes, shares.sizes)
  ) {
    throw new TypeError(`expected what multinomialAliasSetup gave, but got ${describe(state)}`);
  }
  const categories = randint(0, aliases.numel(), sizes, { generator, device: deviceOf(aliases) });
  return where(
    lt(drawUniform(sizes, "float64", deviceOf(shares), generator), take(shares, categories)),
    categories,
    take(aliases, categories),
  );
}

/**
 * Fills an int64 tensor with indices from 0, drawn with replacement, each in constant time.
 * @example torch.multinomialAlias(torch.LongTensor(2), torch.multinomialAliasSetup(torch.tensor([0, 1]))) // [1, 1]
 */
export const multinomialAlias = operation("multinomialAlias", {
  parameters: [tensor("output"), tensors("state"), GENERATOR],
  run(output, state, generator): Tensor {
    if (output.dtype !== "int64")
      throw new TypeError(`expected an int64 tensor to fill, but got ${describe(output)}`);
    return copyInto(output, drawByAlias(output.sizes, state, generator));
  },
});
