// The two steps that every kind of indexing by a tensor comes down to.
import { readPicks, writePicks, type Combination, type Picks } from "../drivers/gather.ts";
import { copyOf, filled } from "../elements/copy.ts";
import { NO_DIMENSIONS, type Sizes } from "../layout/shape.ts";
import { where } from "../operations/ternary.ts";
import { eq } from "../operations/comparison.ts";
import { reshape } from "../operations/reshaping.ts";
import { allocate, deviceOf, type Tensor } from "../tensor.ts";
import type { Backward } from "./graph.ts";
import { differentiable, save } from "./recording.ts";
import { selected, spread } from "./regions.ts";
import { numbered, picksSelection } from "./selection.ts";

function savePicks(picks: Picks): Picks {
  return { ...picks, indices: save(picks.indices) };
}

function readBackward(sizes: Sizes, picks: Picks): Backward {
  return (gradient) => [spread(gradient as Tensor, picksSelection(sizes, picks))];
}

/** `readPicks`. If the picks rely on the source's strides, `forContiguous` gives those for contiguous ones. */
export function picked(source: Tensor, picks: Picks, forContiguous = (): Picks => picks): Tensor {
  return differentiable(
    "index",
    [source],
    () => readPicks(source, picks),
    () => readBackward(source.sizes, savePicks(forContiguous())),
  );
}

/** Where several values go to one element, only the last has any effect. */
function survivors(whole: Tensor, picks: Picks): Tensor {
  const numbers = numbered(picks.sizes, deviceOf(whole));
  return eq(
    readPicks(writePicks(allocate(whole.sizes, "int64", deviceOf(whole)), picks, numbers), picks),
    numbers,
  );
}

function writeBackward(
  picks: Picks,
  how: Combination,
  values: Sizes | undefined,
  factors?: Tensor,
): Backward {
  return (given) => {
    const gradient = given as Tensor;
    if (how === "multiply" && values)
      throw new Error('there is no derivative for src with reduce "multiply"');
    const replacement = factors ?? filled(NO_DIMENSIONS, 0, gradient.dtype);
    const rest = how === "add" ? gradient : placed(gradient, picks, replacement, how);
    if (!values) return [rest];
    const taken = selected(gradient, picksSelection(gradient.sizes, picks));
    const effective = how === "add" ? taken : where(survivors(gradient, picks), taken, 0);
    // A 0-d tensor is indexed as a vector, so its values may have more dimensions than its picks.
    return [rest, values.length > picks.sizes.length ? reshape(effective, values) : effective];
  };
}

/** `writePicks` on a contiguous copy, which the picks must suit. */
export function placed(input: Tensor, picks: Picks, values: Tensor, how: Combination): Tensor {
  return differentiable(
    "scatter",
    [input, values],
    () => writePicks(copyOf(input), picks, values, how),
    (_, [, needsValues]) =>
      writeBackward(
        savePicks(picks),
        how,
        needsValues ? values.sizes : undefined,
        how === "multiply" ? save(values) : undefined,
      ),
  );
}
