// What square brackets mean in a cell, on a tensor, its `oneBased`, a storage or a shape.
import { named } from "../declaration/naming.ts";
import { REFUSED, readWhole } from "../declaration/parameters.ts";
import { isPublicShape, publicShape } from "../layout/public-shape.ts";
import { positions, type Sizes } from "../layout/shape.ts";
import { Storage } from "../storage.ts";
import { Tensor, describe } from "../tensor.ts";
import { read, write } from "./access.ts";
import { Slice, ellipsis } from "./items.ts";
import { OneBased } from "./one-based.ts";

export function isSliceOrEllipsis(value: unknown): boolean {
  return value instanceof Slice || value === ellipsis;
}

export function isIndexable(value: unknown): boolean {
  return (
    value instanceof Tensor || value instanceof OneBased || value instanceof Storage || isPublicShape(value)
  );
}

function readShape(shape: Sizes, indices: readonly unknown[]): unknown {
  const [index] = indices;
  if (indices.length > 1 || index === ellipsis) throw new RangeError("a shape takes one number or one slice");
  if (!(index instanceof Slice)) return Number.isInteger(index) ? shape.at(index as number) : undefined;
  const [first, count] = [index.first(shape.length), index.count(shape.length)];
  return publicShape(positions(count).map((step) => shape[first + step * index.step]));
}

/** The tensor whose elements an index into this target reaches. */
export function tensorBehind(target: unknown): Tensor {
  if (target instanceof Tensor) return target;
  if (target instanceof OneBased) return target.tensor;
  if (target instanceof Storage) return target.elements();
  throw new TypeError(
    isPublicShape(target) ? "a shape cannot be changed" : `cannot index ${describe(target)}`,
  );
}

function checked(target: unknown, indices: readonly unknown[]): readonly unknown[] {
  if (!(target instanceof Storage) || (indices.length === 1 && readWhole(indices[0]) !== REFUSED))
    return indices;
  throw new TypeError("a storage takes one whole number; to slice it, make a tensor of it");
}

export function readIndex(target: unknown, indices: readonly unknown[]): unknown {
  try {
    if (target instanceof Tensor) return read(target, indices);
    if (target instanceof OneBased) return target.get(...indices);
    return isPublicShape(target)
      ? readShape(target, indices)
      : read(tensorBehind(target), checked(target, indices));
  } catch (error) {
    throw named("index", error);
  }
}

export function writeIndex(target: unknown, indices: readonly unknown[], value: unknown): void {
  try {
    if (target instanceof OneBased) target.set(indices, value);
    else write(tensorBehind(target), checked(target, indices), value);
  } catch (error) {
    throw named("index", error);
  }
}
