// Resizing, one dimension at a time.
import { operation } from "../../declaration/operation.ts";
import { INPUT } from "../../declaration/parameters.ts";
import { floatingTypeOf, inType } from "../../drivers/precision.ts";
import { positions, shapeText, type Sizes } from "../../layout/shape.ts";
import { add, mul } from "../../operations/arithmetic.ts";
import { clone } from "../../operations/conversion.ts";
import { tensor } from "../../operations/creation.ts";
import { indexSelect } from "../../operations/gathering.ts";
import { reshape } from "../../operations/reshaping.ts";
import { describe, deviceOf, type Tensor } from "../../tensor.ts";
import { computeType } from "../../types/promotion.ts";
import { RESIZING, perDimension, spaceOf } from "../support/spatial.ts";

const LINEAR_MODES = ["linear", "bilinear", "trilinear"];

function taken(input: Tensor, dim: number, places: number[]): Tensor {
  const last = input.sizes[dim] - 1;
  return indexSelect(
    input,
    dim,
    tensor(
      places.map((place) => Math.min(Math.floor(place), last)),
      "int64",
      deviceOf(input),
    ),
  );
}

/** `step` is the distance in the input between two outputs. PyTorch rounds to float32, which decides the ties. */
function nearest(input: Tensor, dim: number, count: number, step: number, offset: number): Tensor {
  const rounded = input.dtype === "float64" ? step : Math.fround(step);
  return taken(
    input,
    dim,
    positions(count).map((place) => Math.fround((place + offset) * rounded)),
  );
}

function linear(input: Tensor, dim: number, count: number, step: number, alignsCorners: boolean): Tensor {
  const length = input.sizes[dim];
  if (count === length) return input;
  const places = positions(count).map((place) =>
    alignsCorners ? (place * (length - 1)) / Math.max(count - 1, 1) : Math.max((place + 0.5) * step - 0.5, 0),
  );
  const shape = input.sizes.map((_, other) => (other === dim ? count : 1));
  const side = (shift: number): Tensor => {
    const weights = places.map((place) => (shift === 0 ? 1 - (place % 1) : place % 1));
    const values = taken(
      input,
      dim,
      places.map((place) => Math.floor(place) + shift),
    );
    return mul(values, reshape(tensor(weights, input.dtype, deviceOf(input)), shape));
  };
  return add(side(0), side(1));
}

function scaled(space: Sizes, factors: readonly number[]): Sizes {
  if (factors.length !== 1 && factors.length !== space.length)
    throw new RangeError(
      `expected one scaleFactor, or one for each of ${shapeText(space)}, but got ${shapeText(factors)}`,
    );
  return space.map((length, dim) => Math.floor(length * factors[dim % factors.length]));
}

/**
 * Resizes the one to three dimensions after `[batch, channels]`, to a `size` or by a `scaleFactor`. The modes are "nearest",
 * "nearest-exact", and "linear", "bilinear" or "trilinear" by the number of dimensions. With `alignCorners` the first and
 * last elements keep their values.
 * @example torch.nn.functional.interpolate(torch.tensor([[[1, 5]]]), { scaleFactor: 2, mode: "linear" }) // [[[1, 2, 4, 5]]]
 */
export const interpolate = operation("interpolate", {
  parameters: [INPUT, ...RESIZING],
  run(input, size, factors, mode, alignCorners, recomputes): Tensor {
    const [rank, linearRank] = [input.ndim - 2, LINEAR_MODES.indexOf(mode) + 1];
    if (linearRank > 0 ? rank !== linearRank : rank < 1 || rank > 3)
      throw new RangeError(
        `expected input to have ${linearRank > 0 ? linearRank + 2 : "3 to 5"} dimensions for "${mode}", starting with batch and channels, but got ${describe(input)}`,
      );
    if (!size === !factors) throw new TypeError("expected either size or scaleFactor");
    if (size && recomputes) throw new TypeError("recomputeScaleFactor needs scaleFactor, not size");
    if (linearRank === 0 && alignCorners !== null)
      throw new TypeError(`alignCorners has no meaning for "${mode}"`);
    const space = spaceOf(input, rank);
    const counts = perDimension("size", size ?? scaled(space, factors ?? []), rank, 1);
    const dtype = linearRank > 0 ? floatingTypeOf(input) : input.dtype;
    let output = linearRank > 0 ? inType(input, computeType(dtype)) : input;
    for (const dim of positions(rank).toReversed()) {
      const step = factors && !recomputes ? 1 / factors[dim % factors.length] : space[dim] / counts[dim];
      output =
        linearRank > 0
          ? linear(output, dim + 2, counts[dim], step, alignCorners ?? false)
          : nearest(output, dim + 2, counts[dim], step, mode === "nearest" ? 0 : 0.5);
    }
    return output === input ? clone(input) : inType(output, dtype);
  },
});
