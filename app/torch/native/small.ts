// An operator on small contiguous CPU tensors of float32 or float64, and a read of one such element, skip the matching
// of arguments and the description of views, which would take longer than the work. They write the words for
// native/binding/small_functions.cc by hand. Neither call allocates in JavaScript, so no collection can free a storage
// whose handle has been written.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual } from "../layout/shape.ts";
import { hasPlainStrides } from "../layout/strides.ts";
import { Tensor, deviceOf } from "../tensor.ts";
import { addon, constant } from "./addon.ts";
import { NUMBER } from "./call.ts";
import { withSignature } from "./entry.ts";
import { Memory } from "./memory.ts";

const { words } = addon;
const readFloating = withSignature(addon.readFloating, "bool isFloat64, int handle, int start");
const runSmallKernel = withSignature(
  addon.runSmallKernel,
  "bool isFloat64, int kernel, int count, Run output, Run... inputs",
);

const MOST_ELEMENTS = constant("mostSmallElements");

export function isSingleOrDouble(dtype: DType): boolean {
  return dtype === "float32" || dtype === "float64";
}

/** The element at a position in the tensor's storage. */
export function floatingAt({ memory, dtype }: Tensor, offset: number): number {
  const { handle } = memory;
  words[0] = dtype === "float64" ? 1 : 0;
  words[1] = handle;
  words[2] = memory.start + offset * (dtype === "float64" ? 8 : 4);
  readFloating();
  return words[0];
}

function liesLike(operand: unknown, model: Tensor): operand is Tensor | number {
  if (typeof operand === "number" || operand === model) return true;
  return (
    operand instanceof Tensor &&
    operand.dtype === model.dtype &&
    !operand.memory.isTemporary &&
    !operand.memory.pending &&
    deviceOf(operand) === "cpu" &&
    areEqual(operand.sizes, model.sizes) &&
    areEqual(operand.strides, model.strides)
  );
}

function write(place: number, operand: Tensor | number, bytes: number): void {
  const isNumber = typeof operand === "number";
  words[place] = isNumber ? NUMBER : operand.memory.handle;
  words[place + 1] = isNumber ? operand : operand.memory.start + operand.offset * bytes;
}

/**
 * The result of a kernel that keeps its type, if the operands are numbers and small contiguous CPU tensors of one shape and
 * floating type. A kernel of one operand is given that twice.
 */
export function smallResult(kernel: number, left: unknown, right: unknown): Tensor | undefined {
  const model = left instanceof Tensor ? left : right;
  if (
    !(model instanceof Tensor) ||
    deviceOf(model) !== "cpu" ||
    model.memory.isTemporary ||
    model.memory.pending ||
    !liesLike(left, model) ||
    !liesLike(right, model)
  )
    return undefined;
  const { dtype, sizes, strides } = model;
  const count = elementCount(sizes);
  if (!hasPlainStrides(model) || count === 0 || count > MOST_ELEMENTS || !isSingleOrDouble(dtype))
    return undefined;

  const bytes = dtype === "float64" ? 8 : 4;
  const result = new Tensor(Memory.allocate(count * bytes, false), dtype, 0, sizes, strides);
  words[0] = dtype === "float64" ? 1 : 0;
  words[1] = kernel;
  words[2] = count;
  write(3, result, bytes);
  write(5, left, bytes);
  write(7, right, bytes);
  runSmallKernel();
  return result;
}
