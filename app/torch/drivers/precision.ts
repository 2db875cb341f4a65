import type { DType } from "../../protocol/dtype.ts";
import { to } from "../operations/conversion.ts";
import type { Tensor } from "../tensor.ts";
import { computeType } from "../types/promotion.ts";

/** Runs a composition of operations for a result of this type. A half type is rounded once, at the end. */
export function computeAs(dtype: DType, inputs: Tensor[], compose: (...inputs: Tensor[]) => Tensor): Tensor {
  return to(compose(...inputs.map((input) => to(input, computeType(dtype)))), dtype);
}
