// Gives a step's kernel the contiguous float32 or float64 tensors that it takes.
import { apartFrom, asContiguous, copyInto, onDevice } from "../elements/copy.ts";
import { areEqual, shapeText } from "../layout/shape.ts";
import { checkWritable } from "../layout/strides.ts";
import { Tensor, allocate, describe, deviceOf } from "../tensor.ts";
import { computeType, widened } from "../types/promotion.ts";

/** Runs `update` on the parameter itself, or else on a copy that is then written back. */
export function updating(
  parameter: Tensor,
  gradient: Tensor,
  update: (values: Tensor, slopes: Tensor) => void,
): void {
  checkWritable(parameter);
  const values = asContiguous(parameter, computeType(widened(parameter.dtype)));
  update(values, apartFrom(values, asContiguous(gradient, values.dtype)));
  if (values !== parameter) copyInto(parameter, values);
}

/** The running values under a key, which start as zeros. They follow the parameter into another type, and to another device. */
export function runningValues(
  state: Record<string, Tensor | undefined>,
  key: string,
  values: Tensor,
): Tensor {
  const found: unknown = state[key] ?? allocate(values.sizes, values.dtype, deviceOf(values), true);
  if (found instanceof Tensor && areEqual(found.sizes, values.sizes))
    return (state[key] = asContiguous(onDevice(found, deviceOf(values)), values.dtype));
  throw new RangeError(
    `the parameter has the shape ${shapeText(values.sizes)}, but its ${key} is ${describe(found)}`,
  );
}
