// Reads and writes a tensor through any list of indices.
import { copyInto, fillWith } from "../elements/copy.ts";
import { elementAt, type Element } from "../elements/read.ts";
import { broadcastsTo, countOf, shapeText, type Sizes } from "../layout/shape.ts";
import { reshape } from "../operations/reshaping.ts";
import { Tensor, describe, viewOf } from "../tensor.ts";
import { isScalar } from "../types/scalar.ts";
import { ellipsis } from "./items.ts";
import { elementOffset, selectView } from "./select.ts";

export function read(tensor: Tensor, indices: readonly unknown[]): Tensor | Element {
  const offset = elementOffset(tensor, indices);
  if (offset !== undefined) return elementAt(tensor, offset);
  const view = selectView(tensor, indices);
  return view.ndim === 0 && indices.some((index) => index !== ellipsis) ? elementAt(view, view.offset) : view;
}

/** The value in a shape that broadcasts to `sizes`. */
function fitted(value: Tensor, sizes: Sizes): Tensor {
  const surplus = value.ndim - sizes.length;
  const trimmed =
    surplus > 0 && value.sizes.slice(0, surplus).every((size) => size === 1)
      ? viewOf(value, value.sizes.slice(surplus), value.strides.slice(surplus))
      : value;
  if (broadcastsTo(trimmed.sizes, sizes)) return trimmed;
  if (value.numel() === countOf(sizes) && (value.ndim === 1 || sizes.length === 1))
    return reshape(value, sizes);
  throw new RangeError(`cannot assign ${describe(value)} to a selection of shape ${shapeText(sizes)}`);
}

export function write(tensor: Tensor, indices: readonly unknown[], value: unknown): void {
  const view = selectView(tensor, indices);
  if (value instanceof Tensor) copyInto(view, fitted(value, view.sizes));
  else if (isScalar(value)) fillWith(view, value);
  else throw new TypeError(`expected a number or a tensor to assign, but got ${describe(value)}`);
}
