// Calls a kernel that is declared with native/loops/entry.h, which checks its tensors' devices and element types.
import type { DType } from "../../protocol/dtype.ts";
import type { Tensor } from "../tensor.ts";
import { call, routine } from "./call.ts";

/** Null stands for an optional tensor that is left out, and an array for `Wholes`. */
type Argument = Tensor | null | undefined | number | bigint | boolean | DType | readonly number[];

/** `Arguments` are those of the C++ function, after its first. */
export function entry<Arguments extends readonly Argument[]>(name: string): (...values: Arguments) => void {
  const native = routine(name);
  return (...values) => {
    const request = call();
    for (const value of values) {
      if (value == null) request.absent();
      else if (typeof value === "number") request.number(value);
      else if (typeof value === "bigint") request.bits(value);
      else if (typeof value === "boolean") request.flag(value);
      else if (typeof value === "string") request.dtype(value);
      else if ("memory" in value) request.tensor(value);
      else request.numbers(value);
    }
    request.run(native);
  };
}
