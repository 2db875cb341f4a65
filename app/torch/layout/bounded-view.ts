import { describe, viewOf, type Tensor } from "../tensor.ts";
import { checkSizes, contiguousStrides, shapeText, type Sizes } from "./shape.ts";
import { extentOf } from "./strides.ts";

/** A view that a user has described, over a storage's `elements`. It is checked against their bounds. */
export function boundedView(elements: Tensor, offset: number, sizes: Sizes, given: Sizes | null): Tensor {
  checkSizes(sizes);
  const strides = given ?? contiguousStrides(sizes);
  if (strides.length !== sizes.length || ![offset, ...strides].every(Number.isSafeInteger)) {
    throw new RangeError(
      `expected an offset, and a stride for each size in ${shapeText(sizes)}, but got ${describe([offset, ...strides])}`,
    );
  }
  const [lowest, highest] = sizes.includes(0) ? [offset, -1] : extentOf(offset, sizes, strides);
  if (lowest < 0 || highest >= elements.numel()) {
    throw new RangeError(
      `shape ${shapeText(sizes)}, strides ${shapeText(strides)} and offset ${offset} reach position ` +
        `${lowest < 0 ? lowest : highest}, which is out of bounds for a storage of ${elements.numel()} elements`,
    );
  }
  return viewOf(elements, [...sizes], [...strides], elements.offset + offset);
}
