import { isComplex } from "../protocol/dtype.ts";
import { copyOf } from "../torch/elements/copy.ts";
import { type Tensor, viewOf } from "../torch/tensor.ts";
import type { Drawn } from "./calls/handle.ts";

/** A matrix of this many elements is printed whole. */
const PRINTED_ELEMENTS = 1000;
const LEAST_SIDE = 8;
const [MOST_ROWS, MOST_COLUMNS] = [192, 384];
/** A side is not thinned below this. */
const KEPT_SIDE = 24;

/**
 * The heatmap that a file stores of a matrix too large to print. It copies evenly spaced rows and columns, so it
 * costs the same for any size, and a later write cannot change it.
 */
export function thumbnailOf(tensor: Tensor): Drawn | undefined {
  const { sizes, strides } = tensor;
  const isLarge = sizes.length === 2 && tensor.numel() > PRINTED_ELEMENTS && Math.min(...sizes) >= LEAST_SIDE;
  if (!isLarge || isComplex(tensor.dtype)) return undefined;
  const step = Math.ceil(Math.max(sizes[0] / MOST_ROWS, sizes[1] / MOST_COLUMNS));
  const [down, across] = sizes.map((size) => Math.max(1, Math.min(step, Math.floor(size / KEPT_SIDE))));
  const shape = [Math.ceil(sizes[0] / down), Math.ceil(sizes[1] / across)];
  const copy = copyOf(viewOf(tensor, shape, [strides[0] * down, strides[1] * across]), tensor.dtype, "cpu");
  return { figure: { kind: "image", view: copy.cdata, cmap: "auto", steps: [down, across] }, keep: copy };
}
