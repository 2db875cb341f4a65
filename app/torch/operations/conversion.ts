import type { DType } from "../../protocol/dtype.ts";
import {
  FUNCTION_AND_METHOD,
  METHOD,
  operation,
  overloaded,
  type Operation,
} from "../declaration/operation.ts";
import { INPUT, elementType, flag, operand, optional, scalar, tensor } from "../declaration/parameters.ts";
import { asContiguous, asType, copyInto, copyOf, fillWith } from "../elements/copy.ts";
import { Tensor } from "../tensor.ts";

const COPY = optional(flag("copy"), false);

/** A contiguous copy. */
export const clone = operation("clone", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  run: (input): Tensor => copyOf(input),
});

/** The tensor itself if its elements lie side by side in row-major order, and otherwise a copy in which they do. */
export const contiguous = operation("contiguous", {
  forms: METHOD,
  parameters: [INPUT],
  run: (input): Tensor => asContiguous(input),
});

/** The tensor in another element type, or in another tensor's. It is copied only if the type differs, or on request. */
export const to = overloaded(
  operation("to", {
    forms: METHOD,
    parameters: [INPUT, elementType("dtype"), COPY],
    run: (input, dtype, copy): Tensor => (copy ? copyOf : asType)(input, dtype),
  }),
  operation("to", {
    forms: METHOD,
    parameters: [INPUT, tensor("other"), COPY],
    run: (input, other, copy): Tensor => (copy ? copyOf : asType)(input, other.dtype),
  }),
);

function converter(
  name: string,
  dtype: DType,
): Operation<readonly [typeof INPUT], Tensor, "method", "input"> {
  return operation(name, {
    forms: METHOD,
    parameters: [INPUT],
    run: (input): Tensor => asType(input, dtype),
  });
}

/** The tensor as bool, in which every element but zero is true. */
export const bool = converter("bool", "bool");
/** The tensor as uint8. */
export const byte = converter("byte", "uint8");
/** The tensor as int8. */
export const char = converter("char", "int8");
/** The tensor as int16. */
export const short = converter("short", "int16");
/** The tensor as int32. */
export const int = converter("int", "int32");
/** The tensor as int64. */
export const long = converter("long", "int64");
/** The tensor as float16. */
export const half = converter("half", "float16");
/** The tensor as bfloat16. */
export const bfloat16 = converter("bfloat16", "bfloat16");
/** The tensor as float32. */
export const float = converter("float", "float32");
/** The tensor as float64. */
export const double = converter("double", "float64");

/** Overwrites the tensor with `src`, which is broadcast and converted, and may overlap it. */
export const copy_ = operation("copy_", {
  forms: METHOD,
  parameters: [INPUT, operand("src")],
  run: (input, source): Tensor =>
    source instanceof Tensor ? copyInto(input, source) : fillWith(input, source),
});

/** Sets every element to one value. */
export const fill_ = operation("fill_", {
  forms: METHOD,
  parameters: [INPUT, scalar("value")],
  run: (input, value): Tensor => fillWith(input, value),
});

/** Sets every element to zero. */
export const zero_ = operation("zero_", {
  forms: METHOD,
  parameters: [INPUT],
  run: (input): Tensor => fillWith(input, 0),
});
