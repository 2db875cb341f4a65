// Pooling and its derivatives, on float32, float64 or int64, and how its settings lay windows over the input.
import { elementCount } from "../../../protocol/view-geometry.ts";
import type { Backward } from "../../autograd/graph.ts";
import { differentiable, isTracked, save } from "../../autograd/recording.ts";
import { asContiguous } from "../../elements/copy.ts";
import { contiguousStrides, type Sizes, shapeText } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { lt } from "../../operations/comparison.ts";
import { gather } from "../../operations/gathering.ts";
import { flatten, reshape } from "../../operations/reshaping.ts";
import { clampMin } from "../../operations/rounding.ts";
import { maskedFill } from "../../operations/scattering.ts";
import { allocate, deviceOf, viewOf, type Tensor, describe } from "../../tensor.ts";
import { inThree, extentsOf, perDimension, spaceOf, tooSmall } from "./spatial.ts";

export interface Windows {
  /** The operation's, for errors in the backward pass. */
  readonly name: string;
  /** With 0, the windows share out their dimension evenly. */
  readonly size: Sizes;
  readonly stride: Sizes;
  readonly padding: Sizes;
  readonly dilation: Sizes;
  readonly inputSizes: Sizes;
  readonly outputSizes: Sizes;
}

/** Whether padding counts towards an average's divisor, and a divisor to use instead, or 0. */
export type Divisor = readonly [countsPadding: boolean, divisor: number];

type Settings = [size: Sizes, stride: Sizes, padding: Sizes];

const maxPool = entry(
  "maxPool",
  "Tensor! output, Tensor!? indices, Tensor input, int[] size, int[] stride, int[] padding, int[] dilation",
);
const maxPoolBackward = entry(
  "maxPoolBackward",
  "Tensor! result, Tensor gradient, Tensor indices, int[] size, int[] stride, int[] padding, int[] dilation",
);
const averagePool = entry(
  "averagePool",
  "Tensor! output, Tensor input, int[] size, int[] stride, int[] padding, bool countsPadding, int divisor",
);
const averagePoolBackward = entry(
  "averagePoolBackward",
  `Tensor! result, Tensor gradient, int[] size, int[] stride, int[] padding, bool countsPadding,
  int divisor`,
);

function settingsOf({ size, stride, padding }: Windows): Settings {
  return [inThree(size, 1), inThree(stride, 1), inThree(padding, 0)];
}

function planes(tensor: Tensor, { size }: Windows): Tensor {
  const sizes = [
    elementCount(tensor.sizes.slice(0, -size.length)),
    ...inThree(tensor.sizes.slice(-size.length), 1),
  ];
  return viewOf(asContiguous(tensor), sizes, contiguousStrides(sizes));
}

/** The largest element of each window, and its position within its plane if that is wanted. */
export function largest(windows: Windows, input: Tensor, wantsIndices: boolean): [Tensor, Tensor | null] {
  const indices =
    wantsIndices || isTracked(input) ? allocate(windows.outputSizes, "int64", deviceOf(input)) : null;
  const values = differentiable(
    windows.name,
    [input],
    () => {
      const output = allocate(windows.outputSizes, input.dtype, deviceOf(input));
      const [target, source] = [planes(output, windows), planes(input, windows)];
      maxPool(
        target,
        indices && planes(indices, windows),
        source,
        ...settingsOf(windows),
        inThree(windows.dilation, 1),
      );
      return output;
    },
    () => sendingBack(windows, save(indices as Tensor)),
  );
  return [values, indices];
}

function sendingBack(windows: Windows, indices: Tensor): Backward {
  return (gradient) => [
    differentiable(
      windows.name,
      [gradient],
      () => {
        const result = allocate(windows.inputSizes, (gradient as Tensor).dtype, deviceOf(indices));
        maxPoolBackward(
          planes(result, windows),
          planes(gradient as Tensor, windows),
          planes(indices, windows),
          ...settingsOf(windows),
          inThree(windows.dilation, 1),
        );
        return result;
      },
      () => pickingAgain(windows, save(indices)),
    ),
  ];
}

/** A window of nothing but padding has the index -1. */
function pickingAgain({ size }: Windows, indices: Tensor): Backward {
  return (gradient) => {
    const places = flatten(clampMin(indices, 0), -size.length);
    const picked = gather(flatten(gradient as Tensor, -size.length), -1, places);
    return [maskedFill(reshape(picked, indices.sizes), lt(indices, 0), 0)];
  };
}

/** The average of each window, or the transpose of that map. Each is the other's derivative. */
export function averages(windows: Windows, divisor: Divisor, input: Tensor, isTransposed = false): Tensor {
  return differentiable(
    windows.name,
    [input],
    () => {
      const output = allocate(
        isTransposed ? windows.inputSizes : windows.outputSizes,
        input.dtype,
        deviceOf(input),
      );
      const native = isTransposed ? averagePoolBackward : averagePool;
      native(planes(output, windows), planes(input, windows), ...settingsOf(windows), ...divisor);
      return output;
    },
    () => averaging(windows, divisor, !isTransposed),
  );
}

function averaging(windows: Windows, divisor: Divisor, isTransposed: boolean): Backward {
  return (gradient) => [averages(windows, divisor, gradient as Tensor, isTransposed)];
}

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
