// Masks and lists of indices, by PyTorch's rules.
import { isFloating } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkedIndices, type Picks } from "../drivers/gather.ts";
import { asMask, coordinatesOf, positionsOfSet } from "../drivers/masks.ts";
import { asType, filled, onDevice } from "../elements/copy.ts";
import { fromNested } from "../elements/nested.ts";
import { typeOfArray } from "../elements/typed-arrays.ts";
import { NO_DIMENSIONS, areEqual, broadcast, checkSizes, shapeText, type Sizes } from "../layout/shape.ts";
import { extentOf, stridesForShape } from "../layout/strides.ts";
import { add } from "../operations/arithmetic.ts";
import { remainder } from "../operations/division.ts";
import { equal } from "../operations/logic.ts";
import { Tensor, checkSameDevice, describe, deviceOf, viewOf } from "../tensor.ts";
import { ellipsis } from "./items.ts";

/** A bool mask, or integer indices. */
export class Selector {
  /** How many dimensions it indexes. A 0-d mask indexes none, and adds one. */
  readonly dims: number;

  constructor(readonly values: Tensor) {
    this.dims = values.dtype === "bool" ? values.ndim : 1;
  }
}

export interface PlacedSelector {
  readonly values: Tensor;
  /** Its first dimension in the selected view, and in the tensor that the user indexed. */
  readonly viewDim: number;
  readonly dim: number;
}

function fromList(list: unknown): Tensor {
  const values = fromNested(list, null, "float64");
  if (values.dtype === "bool") return values;
  const indices = asType(values, "int64");
  if (!isFloating(values.dtype) || equal(indices, values)) return indices;
  throw new TypeError(`expected a list of whole numbers, but got ${describe(list)}`);
}

/**
 * A selector for a mask or a list, and any other index as it is. A 0-d tensor of numbers is just its number.
 */
export function asSelector(index: unknown): unknown {
  if (typeof index === "boolean") {
    throw new TypeError(
      `expected a mask, but got the single boolean ${index}. An array is not compared item by item: ` +
        'write names.map((name) => name == "a"), or make it a tensor',
    );
  }
  if (typeof index !== "object") return index;
  if (Array.isArray(index) || typeOfArray(index)) return new Selector(fromList(index));
  if (!(index instanceof Tensor) || (index.ndim === 0 && index.dtype !== "bool")) return index;
  return new Selector(index.dtype === "uint8" ? asMask(index) : index);
}

export function dimsTakenBy(index: unknown): number {
  return index instanceof Selector ? index.dims : index === null || index === ellipsis ? 0 : 1;
}

/** Indices along a line of a view. */
interface Axis {
  readonly indices: Tensor;
  readonly size: number;
  readonly stride: number;
  /** Present if the indices are not yet checked. */
  readonly check?: () => unknown;
}

/** As in PyTorch, lists, and indices and masks that are on the CPU, serve a tensor on any device. */
export function selectorFor(tensor: Tensor, values: Tensor): Tensor {
  if (deviceOf(values) !== "cpu") checkSameDevice(tensor, values);
  return onDevice(values, deviceOf(tensor));
}

function axesOf(view: Tensor, { values, viewDim, dim }: PlacedSelector): Axis[] {
  if (values.dtype !== "bool") {
    const size = view.sizes[viewDim];
    const check = (): Tensor => checkedIndices(values, size, dim, -size);
    const stride = view.strides[viewDim];
    return values.dtype === "int64"
      ? [{ indices: selectorFor(view, values), size, stride, check }]
      : [{ indices: selectorFor(view, check()), size, stride }];
  }
  const [sizes, strides] = [view.sizes, view.strides].map((all) => all.slice(viewDim, viewDim + values.ndim));
  if (!areEqual(sizes, values.sizes)) {
    throw new RangeError(
      `the mask ${describe(values)} does not match the sizes ${shapeText(sizes)} from dimension ${dim} on`,
    );
  }
  const positions = selectorFor(view, positionsOfSet(values));
  const merged = stridesForShape(viewOf(view, sizes, strides), [elementCount(sizes)]);
  if (merged) return [{ indices: positions, size: elementCount(sizes), stride: merged[0] }];
  return coordinatesOf(positions, sizes).map((indices, each) => ({
    indices,
    size: sizes[each],
    stride: strides[each],
  }));
}

/** V8's `flat` and `flatMap` take as long as a small read does. */
function concatenated<Item>(lists: Item[][]): Item[] {
  return lists.length === 1 ? lists[0] : ([] as Item[]).concat(...lists);
}

/** Several axes as one, which runs over the stretch of storage that they span from `start`. */
function joined(axes: Axis[]): Axis & { start: number } {
  if (axes.length === 1) return { ...axes[0], start: 0 };
  for (const { check } of axes) check?.();
  const [start, last] = extentOf(
    0,
    axes.map(({ size }) => size),
    axes.map(({ stride }) => stride),
  );
  let indices = filled(NO_DIMENSIONS, -start, "int64");
  for (const axis of axes) indices = add(indices, remainder(axis.indices, axis.size || 1), axis.stride);
  return { indices, size: last - start + 1, stride: 1, start };
}

/**
 * The selectors broadcast together. Their shape stands in their place if they are neighbours, and otherwise
 * first.
 */
export function picksOf(view: Tensor, selectors: readonly PlacedSelector[]): Picks {
  const axes = concatenated(selectors.map((selector) => axesOf(view, selector)));
  const picked = axes.map(({ indices }) => indices.sizes).reduce(broadcast);
  const { indices, size, stride, start, check } = joined(axes);

  const indexed = concatenated(
    selectors.map(({ values, viewDim }) =>
      values.dtype === "bool" && values.ndim > 0 ? values.sizes.map((_, dim) => viewDim + dim) : [viewDim],
    ),
  );
  const place = indexed[indexed.length - 1] - indexed[0] < indexed.length ? indexed[0] : 0;
  const withPicked = (all: Sizes, inserted: Sizes): Sizes =>
    all.filter((_, dim) => !indexed.includes(dim)).toSpliced(place, 0, ...inserted);
  const sizes = withPicked(view.sizes, picked);
  checkSizes(sizes);
  const after = sizes.slice(place + picked.length);
  const strides = withPicked(
    view.strides,
    picked.map(() => 0),
  );
  return {
    sizes,
    check,
    indices: viewOf(
      indices,
      [...indices.sizes, ...after.map(() => 1)],
      [...indices.strides, ...after.map(() => 0)],
    ),
    lines: (tensor) => viewOf(tensor, [...sizes, size], [...strides, stride], tensor.offset + start),
  };
}
