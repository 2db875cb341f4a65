// Calling a JavaScript function for each element. This is far slower than any other operation.
import { isTracked } from "../autograd/recording.ts";
import { tracksWrites } from "../autograd/writes.ts";
import { METHOD, operation } from "../declaration/operation.ts";
import { INPUT, REFUSED, kind, tensor } from "../declaration/parameters.ts";
import { copyInto, copyOf, transferInto } from "../elements/copy.ts";
import { fromNested } from "../elements/nested.ts";
import { toList, type Element } from "../elements/read.ts";
import { broadcastsTo } from "../layout/shape.ts";
import { checkWritable } from "../layout/strides.ts";
import { describe, type Tensor } from "../tensor.ts";
import { flatten, reshape } from "./reshaping.ts";
import { expand, narrow } from "./views.ts";

type Callback = (...elements: never[]) => unknown;

const CALLABLE = kind<(...elements: number[]) => unknown, Callback>("a function", (argument) =>
  typeof argument === "function" ? (argument as Callback) : REFUSED,
)("callable");

const PIECE = 1 << 14;

/** Works on a copy, so that the target is as it was if the callback throws. */
function mapInPlace(target: Tensor, others: Tensor[], callback: Callback): Tensor {
  if (tracksWrites(target) || others.some(isTracked))
    throw new Error("a JavaScript function has no derivative; detach() the tensors first");
  checkWritable(target);
  const count = target.numel();
  const result = flatten(copyOf(target, target.dtype, "cpu"));
  const sources = others.map((other) => {
    if (broadcastsTo(other.sizes, target.sizes)) return flatten(expand(other, target.sizes));
    if (other.numel() === count) return flatten(other);
    throw new RangeError(
      `${describe(other)} neither broadcasts to ${describe(target)} nor has as many elements`,
    );
  });
  for (let start = 0; start < count; start += PIECE) {
    const pieces = [result, ...sources].map((source) =>
      narrow(source, 0, start, Math.min(PIECE, count - start)),
    );
    const lists = pieces.map((piece) => toList(piece) as Element[]);
    const values = lists[0].map(
      (element, index) => callback(...(lists.map((list) => list[index]) as never[])) ?? element,
    );
    const made = fromNested(values, target.dtype);
    if (made.ndim !== 1)
      throw new TypeError(`expected the function to give numbers, but got ${describe(values[0])}`);
    copyInto(pieces[0], made);
  }
  return transferInto(target, reshape(result, target.sizes));
}

/**
 * Replaces each element, in row-major order, with what a function gives for it. If that is nothing, the
 * element stays.
 * @example torch.tensor([1, 2]).apply_((value) => value * 10) // [10, 20]
 */
export const apply_ = operation("apply_", {
  forms: METHOD,
  parameters: [INPUT, CALLABLE],
  run: (input, callback): Tensor => mapInPlace(input, [], callback),
});

/**
 * Like `apply_`, and the function also gets the element of another tensor, which broadcasts or has as many.
 * @example torch.tensor([1, 2]).map_(torch.tensor([5, 0]), (a, b) => Math.max(a, b)) // [5, 2]
 */
export const map_ = operation("map_", {
  forms: METHOD,
  parameters: [INPUT, tensor("tensor"), CALLABLE],
  run: (input, other, callback): Tensor => mapInPlace(input, [other], callback),
});

/**
 * Like `map_`, with two other tensors.
 * @example torch.tensor([1]).map2_(torch.tensor([2]), torch.tensor([3]), (a, b, c) => a + b * c) // [7]
 */
export const map2_ = operation("map2_", {
  forms: METHOD,
  parameters: [INPUT, tensor("x"), tensor("y"), CALLABLE],
  run: (input, x, y, callback): Tensor => mapInPlace(input, [x, y], callback),
});
