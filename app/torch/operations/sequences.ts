import type { Device } from "../../protocol/device.ts";
import { isInteger, type DType } from "../../protocol/dtype.ts";
import { integerRange } from "../autograd/selection.ts";
import { factory } from "../declaration/factory.ts";
import { overloaded } from "../declaration/operation.ts";
import { DTYPE, optional, real, scalar, whole } from "../declaration/parameters.ts";
import { asType } from "../elements/copy.ts";
import { entry } from "../native/entry.ts";
import { allocate, type Tensor } from "../tensor.ts";
import { defaultFloatingType } from "../types/default-type.ts";
import { FloatingLiteral, checkHolds, plainValue, type Scalar } from "../types/scalar.ts";
import { pow } from "./arithmetic.ts";

const floatingRange = entry(
  "floatingRange",
  "Tensor! output, float start, float step, float last, int split",
);

function steppedRange(bounds: Scalar[], dtype: DType | null, device: Device): Tensor {
  const values = bounds.map(plainValue);
  const [start, end, step] = values.map(Number);
  if (![start, end, step].every(Number.isFinite) || step === 0 || (end - start) * step < 0) {
    throw new RangeError(`cannot count from ${start} to ${end} in steps of ${step}`);
  }
  if (values.every((value) => typeof value === "bigint" || Number.isInteger(value))) {
    const hasPoint = bounds.some((bound) => bound instanceof FloatingLiteral);
    const [first, stop, stride] = values.map(BigInt);
    const count = (stop - first + stride - (stride > 0n ? 1n : -1n)) / stride;
    const type = dtype ?? (hasPoint ? defaultFloatingType() : "int64");
    const ends = count > 0n ? [first, first + (count - 1n) * stride] : [];
    for (const value of ends) checkHolds(type, value);
    if (isInteger(type) || ends.every((value) => BigInt.asIntN(64, value) === value)) {
      const result = allocate([Number(count)], type, device);
      integerRange(result, first, stride);
      return result;
    }
  }
  const count = Math.ceil((end - start) / step);
  return evenlySpaced(count, start, step, start + (count - 1) * step, count, dtype, device);
}

function evenlySpaced(
  count: number,
  start: number,
  step: number,
  last: number,
  split: number,
  dtype: DType | null,
  device: Device,
): Tensor {
  const result = allocate([count], dtype ?? defaultFloatingType(), device);
  if (count > 0) for (const value of [start, last]) checkHolds(result.dtype, value);
  floatingRange(result, start, step, last, split);
  return result;
}

function endsFor(start: number, end: number, dtype: DType | null): [number, number] {
  return dtype !== null && isInteger(dtype) ? [Math.trunc(start), Math.trunc(end)] : [start, end];
}

const STEP = optional(scalar("step"), 1);

/**
 * The numbers from `start` (0 if left out) up to but not including `end`. Whole numbers give int64, unless one is
 * written with a point.
 * @example torch.arange(1, 7, 2) // [1, 3, 5]
 */
export const arange = overloaded(
  factory("arange", {
    parameters: [scalar("start"), scalar("end"), STEP, DTYPE],
    run: (start, end, step, dtype, device): Tensor => steppedRange([start, end, step], dtype, device),
  }),
  factory("arange", {
    parameters: [scalar("end"), STEP, DTYPE],
    run: (end, step, dtype, device): Tensor => steppedRange([0, end, step], dtype, device),
  }),
);

/**
 * `steps` evenly spaced numbers from `start` to `end`, both included.
 * @example torch.linspace(0, 1, 3) // [0, 0.5, 1]
 */
export const linspace = factory("linspace", {
  parameters: [real("start"), real("end"), whole("steps"), DTYPE],
  run(start, end, steps, dtype, device): Tensor {
    const [first, last] = endsFor(start, end, dtype);
    const step = steps > 1 ? (last - first) / (steps - 1) : 0;
    return evenlySpaced(steps, first, step, last, Math.max(1, Math.floor(steps / 2)), dtype, device);
  },
});

/**
 * `base` (10) to the power of each number that `linspace` gives.
 * @example torch.logspace(0, 2, 3) // [1, 10, 100]
 */
export const logspace = factory("logspace", {
  parameters: [real("start"), real("end"), whole("steps"), optional(real("base"), 10), DTYPE],
  run(start, end, steps, base, dtype, device): Tensor {
    const exponents = linspace(...endsFor(start, end, dtype), steps, "float64", device);
    return asType(pow(base, exponents), dtype ?? defaultFloatingType());
  },
});
