// Checks a pooling's settings, and lays its windows over the input.
import { shapeText, type Sizes } from "../../layout/shape.ts";
import { describe, type Tensor } from "../../tensor.ts";
import type { Windows } from "./pooling-maps.ts";
import { extentsOf, perDimension, spaceOf, tooSmall } from "./spatial.ts";

export function sliding(
  name: string,
  rank: number,
  input: Tensor,
  sizes: Sizes,
  strides: Sizes | null,
  paddings: Sizes,
  dilations: Sizes,
  ceilMode: boolean,
): Windows {
  const space = spaceOf(input, rank);
  const size = perDimension("kernelSize", sizes, rank, 1);
  const stride = strides?.length ? perDimension("stride", strides, rank, 1) : size;
  const padding = perDimension("padding", paddings, rank, 0);
  const dilation = perDimension("dilation", dilations, rank, 1);
  if (padding.some((side, dim) => 2 * side > size[dim]))
    throw new RangeError(
      `expected padding to be at most half of kernelSize ${shapeText(size)}, but got ${shapeText(padding)}`,
    );
  const extents = extentsOf(size, dilation);
  const padded = space.map((length, dim) => length + 2 * padding[dim]);
  const counts = padded.map((length, dim) => {
    const steps = (ceilMode ? Math.ceil : Math.floor)((length - extents[dim]) / stride[dim]);
    // A last window may hang over the end, but may not start beyond it.
    return ceilMode && steps * stride[dim] >= length - padding[dim] ? steps : steps + 1;
  });
  if (counts.some((count) => count < 1)) throw tooSmall(input, padded, extents);
  const outputSizes = [...input.sizes.slice(0, -rank), ...counts];
  return { name, size, stride, padding, dilation, inputSizes: input.sizes, outputSizes };
}

export function adaptive(
  name: string,
  rank: number,
  input: Tensor,
  wanted: readonly (number | null)[],
): Windows {
  const space = spaceOf(input, rank);
  if (wanted.length !== rank && wanted[0] === null)
    throw new RangeError(
      `expected outputSize to have a size or null for each of the last ${rank} dimensions of ${describe(input)}`,
    );
  const given = wanted.map((size, dim) => size ?? space[dim % rank]);
  const outputSizes = [...input.sizes.slice(0, -rank), ...perDimension("outputSize", given, rank, 0)];
  const [zeros, ones] = [0, 1].map((value) => space.map(() => value));
  return {
    name,
    size: zeros,
    stride: ones,
    padding: zeros,
    dilation: ones,
    inputSizes: input.sizes,
    outputSizes,
  };
}
