import type { Device } from "../../protocol/device.ts";
import type { DType } from "../../protocol/dtype.ts";
import { overwrite, tracksWrites } from "../autograd/writes.ts";
import { openDevice } from "../cuda/devices.ts";
import { unchanged } from "../declaration/derivative.ts";
import {
  FUNCTION_AND_METHOD,
  METHOD,
  operation,
  overloaded,
  type Operation,
} from "../declaration/operation.ts";
import {
  DEVICE,
  DTYPE,
  INPUT,
  NON_BLOCKING,
  element,
  elementType,
  flag,
  operand,
  optional,
  tensor,
  tensorType,
} from "../declaration/parameters.ts";
import { asContiguous, copyOf } from "../elements/copy.ts";
import { assignTemporary, deferConversion } from "../fusion/fuse.ts";
import { Tensor, deviceOf } from "../tensor.ts";
import { classNameOf } from "../types/class-names.ts";

const COPY = optional(flag("copy"), false);

/**
 * A contiguous copy.
 * @example const x = torch.tensor([1]); x.clone().add_(1); x // [1]
 */
export const clone = operation("clone", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  derivative: { input: unchanged },
  run: (input): Tensor => copyOf(input),
});

/**
 * The tensor itself if its elements lie side by side in row-major order, and otherwise a copy in which they
 * do.
 * @example torch.ones(2, 3).t().contiguous().stride() // [2, 1]
 */
export const contiguous = operation("contiguous", {
  forms: METHOD,
  parameters: [INPUT],
  derivative: { input: unchanged },
  run: (input): Tensor => asContiguous(input),
});

function converted(input: Tensor, dtype: DType, device: Device, copies = false): Tensor {
  if (deviceOf(input) !== device) return copyOf(input, dtype, device);
  if (input.dtype === dtype) return copies ? copyOf(input) : input;
  return deferConversion(input, dtype) ?? copyOf(input, dtype);
}

/**
 * The tensor in another element type, on a device, or with the type and device of another tensor. It is copied only if
 * either differs, or on request.
 * @example torch.tensor([1.9, -1.9]).to(torch.int32) // [1, -1]
 */
export const to = overloaded(
  operation("to", {
    forms: METHOD,
    parameters: [INPUT, elementType("dtype"), COPY],
    derivative: { input: unchanged },
    run: (input, dtype, copy): Tensor => converted(input, dtype, deviceOf(input), copy),
  }),
  operation("to", {
    forms: METHOD,
    parameters: [INPUT, tensor("other"), COPY],
    derivative: { input: unchanged },
    run: (input, other, copy): Tensor => converted(input, other.dtype, deviceOf(other), copy),
  }),
  operation("to", {
    forms: METHOD,
    parameters: [INPUT, DEVICE, DTYPE, COPY, NON_BLOCKING],
    derivative: { input: unchanged },
    run: (input, device, dtype, copy): Tensor => converted(input, dtype ?? input.dtype, device, copy),
  }),
);

function converter(
  name: string,
  dtype: DType,
): Operation<readonly [typeof INPUT], Tensor, "method", "input"> {
  return operation(name, {
    forms: METHOD,
    parameters: [INPUT],
    derivative: { input: unchanged },
    run: (input): Tensor => converted(input, dtype, deviceOf(input)),
  });
}

/**
 * The tensor with another tensor's element type and device.
 * @example torch.tensor([1.5]).typeAs(torch.IntTensor()) // [1]
 */
export const typeAs = operation("typeAs", {
  forms: METHOD,
  parameters: [INPUT, tensor("other")],
  derivative: { input: unchanged },
  run: (input, other): Tensor => converted(input, other.dtype, deviceOf(other)),
});

/**
 * The name of the tensor's class; or, given a class, its name or an element type, the tensor in that type. A class says the device too.
 * @example torch.tensor([1]).type() // "torch.DoubleTensor"
 * @example torch.tensor([1]).type("torch.IntTensor").dtype // "int32"
 */
export const type = overloaded(
  operation("type", { forms: METHOD, parameters: [INPUT], run: (input): string => classNameOf(input) }),
  operation("type", {
    forms: METHOD,
    parameters: [INPUT, tensorType("dtype")],
    derivative: { input: unchanged },
    run(input, { dtype, isCuda }): Tensor {
      const own = deviceOf(input);
      const stays = isCuda === undefined || isCuda === (own !== "cpu");
      return converted(input, dtype, stays ? own : isCuda ? openDevice(0) : "cpu");
    },
  }),
);

/**
 * The tensor as bool, in which every element but zero is true.
 * @example torch.tensor([0, 2]).bool() // [false, true]
 */
export const bool = converter("bool", "bool");
/**
 * The tensor as uint8.
 * @example torch.IntTensor([257]).byte() // [1]
 */
export const byte = converter("byte", "uint8");
/**
 * The tensor as int8.
 * @example torch.IntTensor([255]).char() // [-1]
 */
export const char = converter("char", "int8");
/**
 * The tensor as int16.
 * @example torch.tensor([1.9]).short() // [1]
 */
export const short = converter("short", "int16");
/**
 * The tensor as int32.
 * @example torch.tensor([-1.9]).int() // [-1]
 */
export const int = converter("int", "int32");
/**
 * The tensor as int64.
 * @example torch.tensor([true]).long() // [1]
 */
export const long = converter("long", "int64");
/**
 * The tensor as float16.
 * @example torch.tensor([2049]).half() // [2048]
 */
export const half = converter("half", "float16");
/**
 * The tensor as bfloat16.
 * @example torch.tensor([257]).bfloat16() // [256]
 */
export const bfloat16 = converter("bfloat16", "bfloat16");
/**
 * The tensor as float32.
 * @example torch.tensor([1e39]).float() // [Infinity]
 */
export const float = converter("float", "float32");
/**
 * The tensor as float64.
 * @example torch.arange(2).double().dtype // "float64"
 */
export const double = converter("double", "float64");

/**
 * Overwrites the tensor with `src`, which is broadcast and converted, may overlap it, and may be on another device.
 * @example torch.zeros(2, 2).copy_(torch.tensor([1, 2])) // [[1, 2], [1, 2]]
 */
export const copy_ = operation("copy_", {
  forms: METHOD,
  parameters: [INPUT, operand("src")],
  run: (input, source): Tensor =>
    !tracksWrites(input) && assignTemporary(input, source) ? input : overwrite(input, source),
});

/**
 * Sets every element to one value.
 * @example torch.zeros(2).fill_(7) // [7, 7]
 */
export const fill_ = operation("fill_", {
  forms: METHOD,
  parameters: [INPUT, element("value")],
  run: (input, value): Tensor => overwrite(input, value),
});

/**
 * Sets every element to zero.
 * @example torch.ones(2).zero_() // [0, 0]
 */
export const zero_ = operation("zero_", {
  forms: METHOD,
  parameters: [INPUT],
  run: (input): Tensor => overwrite(input, 0),
});
