// Scores as probabilities. Integers give the default floating type.
import { isFloating, type DType } from "../../protocol/dtype.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { DTYPE, INPUT, whole } from "../declaration/parameters.ts";
import { softmaxAlong } from "../drivers/softmax.ts";
import type { Tensor } from "../tensor.ts";
import { floatingType, widened } from "../types/promotion.ts";
import { to } from "./conversion.ts";

const PARAMETERS = [INPUT, whole("dim"), DTYPE] as const;

function floating(input: Tensor, dtype: DType | null): Tensor {
  if (dtype && !isFloating(dtype))
    throw new TypeError(`expected dtype to be a floating type, but got ${dtype}`);
  return to(input, floatingType(widened(dtype ?? input.dtype)));
}

/**
 * `exp(x)`, scaled so that it adds up to 1 along a dimension. It does not overflow. The input is first converted to `dtype`.
 * @example torch.tensor([1000, 1000, -Infinity]).softmax(0) // [0.5, 0.5, 0]
 */
export const softmax = operation("softmax", {
  forms: FUNCTION_AND_METHOD,
  parameters: PARAMETERS,
  run: (input, dim, dtype): Tensor => softmaxAlong(floating(input, dtype), dim, "softmax"),
});

/**
 * The logarithm of `softmax`, which stays finite where that rounds to 0.
 * @example torch.tensor([0, -1000]).logSoftmax(0) // [0, -1000]
 */
export const logSoftmax = operation("logSoftmax", {
  forms: FUNCTION_AND_METHOD,
  parameters: PARAMETERS,
  run: (input, dim, dtype): Tensor => softmaxAlong(floating(input, dtype), dim, "logSoftmax"),
});
