// Some elements of a tensor, described apart from any storage, so that the same ones can be found in its gradient.
import type { Device } from "../../protocol/device.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { elementwise } from "../drivers/elementwise.ts";
import { readPicks, writePicks, type Picks } from "../drivers/gather.ts";
import { reduction } from "../drivers/reduction.ts";
import { copyInto, copyOf, fillWith, filled } from "../elements/copy.ts";
import { onlyElement } from "../elements/read.ts";
import { NO_DIMENSIONS, isContiguous, positions, type Sizes } from "../layout/shape.ts";
import { extentOf, mayRepeat, stridesForShape, type Geometry } from "../layout/strides.ts";
import { entry } from "../native/entry.ts";
import { allocate, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { computeType, widened } from "../types/promotion.ts";

export const integerRange = entry("integerRange", "Tensor! output, uint64 start, uint64 step");

/** Each function takes a contiguous tensor of the shape `sizes`. */
export interface Selection {
  readonly sizes: Sizes;
  /** A copy. */
  readonly read: (whole: Tensor) => Tensor;
  /** An element that is selected twice gets both values. */
  readonly add: (whole: Tensor, values: Tensor) => void;
  /** Gives `whole` back. */
  readonly clear: (whole: Tensor) => Tensor;
  /** Where every element is selected: the values in the shape `sizes`, copied only if need be. */
  readonly invert?: (values: Tensor) => Tensor;
}

/** 0, 1, 2, ... in a shape. */
export function numbered(sizes: Sizes, device: Device): Tensor {
  const numbers = allocate(sizes, "int64", device);
  integerRange(viewOf(numbers, [numbers.numel()], [1]), 0n, 1n);
  return numbers;
}

export function picksSelection(sizes: Sizes, picks: Picks): Selection {
  return {
    sizes,
    read: (whole) => readPicks(whole, picks),
    add: (whole, values) => writePicks(whole, picks, values, "add"),
    clear: (whole) => writePicks(whole, picks, filled(NO_DIMENSIONS, 0, whole.dtype)),
  };
}

/** The values of a window that shows each element once, in the order in which those lie. */
function inOrder(values: Tensor, { strides }: Geometry): Tensor {
  const order = positions(values.ndim).sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
  const backwards = order.filter((dim) => strides[dim] < 0);
  return viewOf(
    values,
    order.map((dim) => values.sizes[dim]),
    order.map((dim) => (strides[dim] < 0 ? -1 : 1) * values.strides[dim]),
    backwards.reduce((offset, dim) => offset + (values.sizes[dim] - 1) * values.strides[dim], values.offset),
  );
}

/** `window` repeats no element, but along expanded dimensions. */
function windowSelection(sizes: Sizes, window: Geometry, distinct: Geometry): Selection {
  const expanded = positions(window.sizes.length).filter((dim) => window.sizes[dim] !== distinct.sizes[dim]);
  const summed = (values: Tensor): Tensor =>
    expanded.length === 0
      ? values
      : reduction("sum")(values, expanded, true, { common: widened(values.dtype) });
  const within = (whole: Tensor, part: Geometry): Tensor =>
    viewOf(whole, part.sizes, part.strides, whole.offset + part.offset);
  const invert = (values: Tensor): Tensor => {
    let ordered = inOrder(summed(values), distinct);
    if (!stridesForShape(ordered, sizes)) ordered = copyOf(ordered);
    return viewOf(ordered, sizes, stridesForShape(ordered, sizes) as Sizes);
  };
  return {
    sizes,
    read: (whole) => copyOf(within(whole, window)),
    add(whole, values) {
      const target = within(whole, distinct);
      elementwise("add")([target, summed(values)], computeType(widened(whole.dtype)), target);
    },
    clear(whole) {
      fillWith(within(whole, distinct), 0);
      return whole;
    },
    invert: elementCount(distinct.sizes) === elementCount(sizes) ? invert : undefined,
  };
}

/** Looks up each of the view's elements in a table of the places in storage that `whole` has. */
function tableSelection(view: Geometry, whole: Geometry, device: Device): Selection {
  const ends = [view, whole].flatMap(({ offset, sizes, strides }) => extentOf(offset, sizes, strides));
  const first = Math.min(...ends);
  const table = filled([Math.max(...ends) - first + 1], -1, "int64", device);
  const inTable = ({ offset, sizes, strides }: Geometry): Tensor =>
    viewOf(table, sizes, strides, offset - first);
  if (mayRepeat(whole))
    throw new RangeError("the tensor behind this view repeats elements; clone() it first");
  copyInto(inTable(whole), numbered(whole.sizes, device));
  const indices = inTable(view);
  if (onlyElement(reduction("amin")(indices, null, false, { common: "int64" })) === -1)
    throw new RangeError("the view reaches outside the tensor that it was made from");
  const still = view.sizes.map(() => 0);
  return picksSelection(whole.sizes, {
    sizes: view.sizes,
    indices,
    lines: (tensor) => viewOf(tensor, [...view.sizes, tensor.numel()], [...still, 1]),
  });
}

/** The elements of `whole` that a view of the same storage shows. */
export function viewSelection(view: Geometry, whole: Geometry, device: Device): Selection {
  const { sizes, strides } = view;
  if (sizes.includes(0)) {
    const same = (tensor: Tensor): Tensor => tensor;
    return {
      sizes: whole.sizes,
      read: (tensor) => allocate(sizes, tensor.dtype, deviceOf(tensor)),
      add: same,
      clear: same,
    };
  }
  const offset = view.offset - whole.offset;
  const distinct = { offset, strides, sizes: sizes.map((size, dim) => (strides[dim] === 0 ? 1 : size)) };
  const [lowest, highest] = extentOf(offset, sizes, strides);
  return isContiguous(whole.sizes, whole.strides) &&
    !mayRepeat(distinct) &&
    lowest >= 0 &&
    highest < elementCount(whole.sizes)
    ? windowSelection(whole.sizes, { offset, sizes, strides }, distinct)
    : tableSelection(view, whole, device);
}
