// What convolution, pooling and resizing share: settings for each dimension of space, and the three that kernels
// expect.
import {
  REFUSED,
  choice,
  flag,
  kind,
  optional,
  readList,
  real,
  wholes,
} from "../../declaration/parameters.ts";
import { shapeText, type Sizes } from "../../layout/shape.ts";
import { describe, type Tensor } from "../../tensor.ts";

const SIDES = ["length", "height, width", "depth, height, width"];
const LARGEST_SETTING = 2 ** 31 - 1;

/** A value for each of `rank` dimensions, from one for all of them or one for each. */
export function perDimension(name: string, values: Sizes, rank: number, least: number): Sizes {
  if (values.length !== 1 && values.length !== rank) {
    const expected = rank === 1 ? "one number" : `one number or ${rank}`;
    throw new RangeError(`expected ${name} to be ${expected}, but got ${shapeText(values)}`);
  }
  if (values.some((value) => value < least || value > LARGEST_SETTING))
    throw new RangeError(`expected ${name} to be from ${least} to 2^31 - 1, but got ${shapeText(values)}`);
  return values.length === rank ? values : Array<number>(rank).fill(values[0]);
}

/** The sizes of an input's last `rank` dimensions, once it is known to have channels, and perhaps a batch. */
export function spaceOf(input: Tensor, rank: number): Sizes {
  if (input.ndim !== rank + 1 && input.ndim !== rank + 2) {
    const sides = SIDES[rank - 1];
    throw new RangeError(
      `expected input to be [batch, channels, ${sides}] or [channels, ${sides}], but got ${describe(input)}`,
    );
  }
  const space = input.sizes.slice(-rank);
  if (space.includes(0))
    throw new RangeError(
      `expected the ${SIDES[rank - 1]} of input to be above 0, but got ${describe(input)}`,
    );
  return space;
}

/** Kernels work in three dimensions, of which a shorter list gives the last. */
export function inThree(values: Sizes, filler: number): Sizes {
  return [filler, filler, ...values].slice(-3);
}

/** How far a dilated kernel reaches along each dimension. */
export function extentsOf(size: Sizes, dilation: Sizes): Sizes {
  return size.map((taps, dim) => (taps - 1) * dilation[dim] + 1);
}

export function tooSmall(input: Tensor, padded: Sizes, extents: Sizes): RangeError {
  return new RangeError(
    `the kernel spans ${shapeText(extents)}, but ${describe(input)} spans only ${shapeText(padded)} with its padding`,
  );
}

const readReal = real("scaleFactor").read;

const factors = kind<number | readonly number[], readonly number[]>("numbers above 0", (argument) => {
  const values = readList([argument].flat(), readReal);
  return values !== REFUSED && values.every((value) => value > 0 && value < Infinity) ? values : REFUSED;
});

export const RESIZING = [
  optional(wholes("size")),
  optional(factors("scaleFactor")),
  optional(choice("mode", ["nearest", "nearest-exact", "linear", "bilinear", "trilinear"]), "nearest"),
  optional(flag("alignCorners")),
  optional(flag("recomputeScaleFactor")),
] as const;
