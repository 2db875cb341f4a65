// Pooling and its derivatives, on float32, float64 or int64.
import { elementCount } from "../../../protocol/view-geometry.ts";
import type { Backward } from "../../autograd/graph.ts";
import { differentiable, isTracked, save } from "../../autograd/recording.ts";
import { asContiguous } from "../../elements/copy.ts";
import { contiguousStrides, type Sizes } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { lt } from "../../operations/comparison.ts";
import { gather } from "../../operations/gathering.ts";
import { flatten, reshape } from "../../operations/reshaping.ts";
import { clampMin } from "../../operations/rounding.ts";
import { maskedFill } from "../../operations/scattering.ts";
import { allocate, deviceOf, viewOf, type Tensor } from "../../tensor.ts";
import { inThree } from "./spatial.ts";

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
