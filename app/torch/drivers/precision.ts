// Kernels take float32 or float64 alone, so tensors are converted on the way in and out, as recorded steps.
import type { DType } from "../../protocol/dtype.ts";
import { to } from "../operations/conversion.ts";
import type { Tensor } from "../tensor.ts";
import { computeType, floatingType, resultType } from "../types/promotion.ts";

/** Runs a composition of operations for a result of this type. A half type is rounded once, at the end. */
export function computeAs(dtype: DType, inputs: Tensor[], compose: (...inputs: Tensor[]) => Tensor): Tensor {
  return to(compose(...inputs.map((input) => to(input, computeType(dtype)))), dtype);
}

/** The floating type that these tensors promote to. */
export function floatingTypeOf(...tensors: (Tensor | null)[]): DType {
  return floatingType(resultType(tensors.filter((tensor) => tensor !== null)));
}

export function inType<Given extends Tensor | null>(tensor: Given, dtype: DType): Given {
  return tensor === null || tensor.dtype === dtype ? tensor : (to(tensor, dtype) as Given);
}
