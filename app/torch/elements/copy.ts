import type { Device } from "../../protocol/device.ts";
import type { DType } from "../../protocol/dtype.ts";
import { NO_DIMENSIONS, broadcastsTo, shapeText, type Sizes } from "../layout/shape.ts";
import { checkWritable, isSameView, mayOverlap } from "../layout/strides.ts";
import { entry, HostArray } from "../native/entry.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { checkHolds, type Scalar } from "../types/scalar.ts";

/** It refuses tensors on two devices, bar a 0-d source on the CPU. `transferRoutine` takes any. */
export const copyRoutine = entry("copy", "Tensor! output, Tensor input");
const transferRoutine = entry("transfer", "Tensor! output, Tensor input");

/** A contiguous copy. */
export function copyOf(source: Tensor, dtype: DType = source.dtype, device = deviceOf(source)): Tensor {
  const result = allocate(source.sizes, dtype, device);
  transferRoutine(result, source);
  return result;
}

/** The tensor itself if it has that type, and otherwise a converted copy. */
export function asType(tensor: Tensor, dtype: DType): Tensor {
  return tensor.dtype === dtype ? tensor : copyOf(tensor, dtype);
}

/** The tensor itself if it is on that device, and otherwise a copy there. */
export function onDevice(tensor: Tensor, device: Device): Tensor {
  return deviceOf(tensor) === device ? tensor : copyOf(tensor, tensor.dtype, device);
}

/** The tensor itself if it is contiguous and has that type, and otherwise a copy that is. */
export function asContiguous(tensor: Tensor, dtype: DType = tensor.dtype): Tensor {
  return tensor.dtype === dtype && tensor.isContiguous() ? tensor : copyOf(tensor, dtype);
}

/** The source, or a copy of it where writing the target could change it. */
export function apartFrom(target: Tensor, source: Tensor): Tensor {
  return mayOverlap(target, source) ? copyOf(source) : source;
}

/** Broadcasts and converts. The two may overlap. */
export function copyInto(target: Tensor, source: Tensor, copy = copyRoutine): Tensor {
  if (!broadcastsTo(source.sizes, target.sizes)) {
    throw new RangeError(`cannot broadcast ${describe(source)} to the shape ${shapeText(target.sizes)}`);
  }
  checkWritable(target);
  if (isSameView(target, source)) return target;
  copy(target, apartFrom(target, source));
  return target;
}

/** The same from any device, for a copy that the user has asked for. */
export function transferInto(target: Tensor, source: Tensor): Tensor {
  return copyInto(target, source, transferRoutine);
}

export function fillWith(target: Tensor, value: Scalar): Tensor {
  checkHolds(target.dtype, value);
  checkWritable(target);
  // A scalar travels as an int64 or a float64, and neither holds every uint64.
  if (target.dtype === "uint64" && typeof value === "bigint") {
    copyRoutine(target, new HostArray(BigUint64Array.of(value), "uint64", NO_DIMENSIONS));
  } else {
    copyRoutine(target, value);
  }
  return target;
}

/** A 0-d tensor on the CPU can stand for a number on any device. */
export function filled(sizes: Sizes, value: Scalar, dtype: DType, device: Device = "cpu"): Tensor {
  return fillWith(allocate(sizes, dtype, device), value);
}
