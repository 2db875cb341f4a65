// Reads and writes a tensor through any list of indices.
import { elementCount } from "../../protocol/view-geometry.ts";
import { picked, placed } from "../autograd/picking.ts";
import { isTracked } from "../autograd/recording.ts";
import { asIfContiguous, recordView } from "../autograd/views.ts";
import { overwrite, tracksWrites } from "../autograd/writes.ts";
import { watcher } from "../declaration/operation.ts";
import { writePicks } from "../drivers/gather.ts";
import { asMask, choose, elementsWhereSet } from "../drivers/masks.ts";
import { fillWith, filled } from "../elements/copy.ts";
import { complexElement } from "../elements/nested.ts";
import { elementAt, type Element } from "../elements/read.ts";
import { assignTemporary } from "../fusion/fuse.ts";
import { NO_DIMENSIONS, areEqual, broadcastsTo, shapeText, type Sizes } from "../layout/shape.ts";
import { clone, to } from "../operations/conversion.ts";
import { reshape } from "../operations/reshaping.ts";
import { Storage } from "../storage.ts";
import { Tensor, describe, viewOf } from "../tensor.ts";
import { isScalar, type Scalar } from "../types/scalar.ts";
import { picksOf, selectorFor } from "./advanced.ts";
import { ellipsis } from "./items.ts";
import { elementOffset, plainView, select, type Selection } from "./select.ts";

export function coordinatesIn(tensor: Tensor, storage: Storage): Element[] {
  if (storage.dtype === "int64" && storage.size() === tensor.ndim) return storage.tolist();
  throw new RangeError(
    `expected a LongStorage with a coordinate for each dimension of ${describe(tensor)}, but got ${describe(storage)} of size ${storage.size()}`,
  );
}

/**
 * Spells out what can stand for a whole list of indices: coordinates, what `where` gives, and a flat mask.
 */
function spelledOut(tensor: Tensor, indices: readonly unknown[]): readonly unknown[] {
  const [index] = indices;
  if (indices.length !== 1 || typeof index !== "object") return indices;
  if (index instanceof Storage) return coordinatesIn(tensor, index);
  if (Array.isArray(index) && index.some((item) => item instanceof Tensor && item.ndim > 0))
    return index as unknown[];
  if (!(index instanceof Tensor) || index.ndim === 0 || (index.dtype !== "bool" && index.dtype !== "uint8"))
    return indices;
  const isFlat = index.ndim === 1 && index.sizes[0] !== tensor.sizes[0] && index.numel() === tensor.numel();
  return [asMask(isFlat ? reshape(index, tensor.sizes) : index)];
}

/** A mask with a flag for each element needs no indices made from it. */
function wholeMask(tensor: Tensor, indices: readonly unknown[]): Tensor | undefined {
  const [index] = indices;
  return indices.length === 1 &&
    index instanceof Tensor &&
    index.dtype === "bool" &&
    areEqual(index.sizes, tensor.sizes)
    ? selectorFor(tensor, index)
    : undefined;
}

function selectTracked(tensor: Tensor, indices: readonly unknown[]): Selection {
  const selection = select(tensor, indices);
  const model = asIfContiguous(tensor);
  recordView(
    "index",
    tensor,
    selection.view,
    (model === tensor ? selection : select(model, indices)).view,
    model,
  );
  return selection;
}

export function read(tensor: Tensor, given: readonly unknown[]): Tensor | Element {
  const tracked = isTracked(tensor);
  const offset = tracked ? undefined : elementOffset(tensor, given);
  if (offset !== undefined) return elementAt(tensor, offset);
  return (tracked ? undefined : plainView(tensor, given)) ?? readAny(tensor, given, tracked);
}

function readAny(tensor: Tensor, given: readonly unknown[], tracked: boolean): Tensor | Element {
  const indices = spelledOut(tensor, given);
  const mask = wholeMask(tensor, indices);
  if (mask && !tracked) return elementsWhereSet(tensor, mask);
  const { view, selectors } = (tracked ? selectTracked : select)(tensor, indices);
  if (selectors.length > 0)
    return picked(view, picksOf(view, selectors), () => picksOf(asIfContiguous(view), selectors));
  if (view.ndim > 0 || given.every((index) => index === ellipsis)) return view;
  // A copy, since it stands in for a number, which no later write changes.
  return tracked ? clone(view) : elementAt(view, view.offset);
}

/** The value in a shape that broadcasts to `sizes`. */
function fitted(value: Tensor, sizes: Sizes, anyShape: boolean): Tensor {
  const surplus = value.ndim - sizes.length;
  const trimmed =
    surplus > 0 && value.sizes.slice(0, surplus).every((size) => size === 1)
      ? reshape(value, value.sizes.slice(surplus))
      : value;
  if (broadcastsTo(trimmed.sizes, sizes)) return trimmed;
  if (value.numel() === elementCount(sizes) && (anyShape || value.ndim === 1 || sizes.length === 1))
    return reshape(value, sizes);
  throw new RangeError(`cannot assign ${describe(value)} to a selection of shape ${shapeText(sizes)}`);
}

function stored(value: Tensor | Scalar, { dtype, memory }: Tensor): Tensor {
  return value instanceof Tensor ? to(value, memory.device, dtype) : filled(NO_DIMENSIONS, value, dtype);
}

/**
 * With `anyShape`, a tensor that has as many elements as the selection is always copied in row-major order.
 */
export function write(tensor: Tensor, given: readonly unknown[], assigned: unknown, anyShape = false): void {
  const offset =
    typeof assigned === "number" && !watcher && !tracksWrites(tensor)
      ? elementOffset(tensor, given)
      : undefined;
  if (offset !== undefined)
    return void fillWith(viewOf(tensor, NO_DIMENSIONS, NO_DIMENSIONS, offset), assigned as number);
  const value = complexElement(assigned) ?? assigned;
  if (!(value instanceof Tensor) && !isScalar(value)) {
    const advice = Array.isArray(value) ? "; make it one with torch.tensor" : "";
    throw new TypeError(`expected a number or a tensor to assign, but got ${describe(value)}${advice}`);
  }
  watcher?.([value], false)(stored(value, tensor));
  const indices = spelledOut(tensor, given);
  const mask = wholeMask(tensor, indices);
  const tracked = tracksWrites(tensor) || isTracked(value);
  if (mask && !tracked && !(value instanceof Tensor && value.ndim > 0)) {
    choose([mask, stored(value, tensor), tensor], tensor.dtype, tensor);
    return;
  }
  const { view, selectors } = (tracked ? selectTracked : select)(tensor, indices);
  if (selectors.length === 0) {
    if (!tracked && assignTemporary(view, value)) return;
    overwrite(view, value instanceof Tensor ? fitted(value, view.sizes, anyShape) : value);
    return;
  }
  const picks = picksOf(tracked ? asIfContiguous(view) : view, selectors);
  const values = fitted(stored(value, tensor), picks.sizes, anyShape);
  if (tracked) overwrite(view, placed(view, picks, values, "replace"));
  else writePicks(view, picks, values);
}
