import { operation } from "../../declaration/operation.ts";
import { INPUT, choice, optional, scalar, wholes } from "../../declaration/parameters.ts";
import { filled } from "../../elements/copy.ts";
import { NO_DIMENSIONS, shapeText } from "../../layout/shape.ts";
import { clone } from "../../operations/conversion.ts";
import { cat } from "../../operations/joining.ts";
import { flip } from "../../operations/rearranging.ts";
import { expand, narrow } from "../../operations/views.ts";
import { describe, deviceOf, type Tensor } from "../../tensor.ts";
import { plainValue, type Scalar } from "../../types/scalar.ts";

const MODES = ["constant", "reflect", "replicate", "circular"] as const;
type Mode = (typeof MODES)[number];

/** The `count` elements that go before the start of a dimension, or after its end. */
function margin(
  input: Tensor,
  dim: number,
  count: number,
  isAfter: boolean,
  mode: Mode,
  value: Scalar,
): Tensor {
  const size = input.sizes[dim];
  const sizes = input.sizes.with(dim, count);
  if (mode === "constant") return expand(filled(NO_DIMENSIONS, value, input.dtype, deviceOf(input)), sizes);
  const most = { reflect: size - 1, circular: size, replicate: size > 0 ? Infinity : 0 }[mode];
  if (count > most)
    throw new RangeError(
      `"${mode}" can add at most ${Math.max(most, 0)} to a side of dimension ${dim}, whose size is ${size}, but got ${count}`,
    );
  if (mode === "replicate") return expand(narrow(input, dim, isAfter ? size - 1 : 0, 1), sizes);
  if (mode === "circular") return narrow(input, dim, isAfter ? 0 : size - count, count);
  return flip(narrow(input, dim, isAfter ? size - 1 - count : 1, count), dim);
}

function trimmed(input: Tensor, dim: number, before: number, after: number): Tensor {
  const [front, back] = [Math.max(-before, 0), Math.max(-after, 0)];
  const size = input.sizes[dim];
  if (front + back > size)
    throw new RangeError(
      `cannot remove ${front + back} elements from dimension ${dim}, whose size is ${size}`,
    );
  return front + back === 0 ? input : narrow(input, dim, front, size - front - back);
}

/** As in PyTorch, a mirror or an edge is that of the whole input, while a circle is closed after trimming. */
function paddedAlong(
  input: Tensor,
  dim: number,
  before: number,
  after: number,
  mode: Mode,
  value: Scalar,
): Tensor {
  const trimsFirst = mode === "constant" || mode === "circular";
  const source = trimsFirst ? trimmed(input, dim, before, after) : input;
  const parts = [source];
  if (before > 0) parts.unshift(margin(source, dim, before, false, mode, value));
  if (after > 0) parts.push(margin(source, dim, after, true, mode, value));
  const joined = parts.length === 1 ? source : cat(parts, dim);
  return trimsFirst ? joined : trimmed(joined, dim, before, after);
}

/**
 * A copy with elements added around its last dimensions. `pad` is `[before, after]` for the last dimension, then
 * for the one before it, and so on. A negative count removes elements.
 * @example torch.nn.functional.pad(torch.tensor([[1, 2, 3]]), [2, 1], "reflect") // [[3, 2, 1, 2, 3, 2]]
 */
export const pad = operation("pad", {
  parameters: [
    INPUT,
    wholes("pad"),
    optional(choice("mode", MODES), "constant"),
    optional(scalar("value"), 0),
  ],
  run(input, counts, mode, value): Tensor {
    if (counts.length % 2 !== 0 || counts.length > 2 * input.ndim) {
      throw new RangeError(
        `expected pad to have two counts for each of the last dimensions of ${describe(input)}, but got ${shapeText(counts)}`,
      );
    }
    if (mode !== "constant" && Number(plainValue(value)) !== 0)
      throw new RangeError(`a value goes only with the mode "constant", but the mode is "${mode}"`);
    let result = input;
    for (let place = 0; place < counts.length; place += 2)
      result = paddedAlong(result, input.ndim - 1 - place / 2, counts[place], counts[place + 1], mode, value);
    return counts.some((count) => count < 0) || result === input ? clone(result) : result;
  },
});
