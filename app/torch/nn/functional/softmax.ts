import { operation } from "../../declaration/operation.ts";
import { DTYPE, INPUT, optional, whole } from "../../declaration/parameters.ts";
import { logSoftmax as plainLogSoftmax, softmax as plainSoftmax } from "../../operations/softmax.ts";
import type { Tensor } from "../../tensor.ts";

const PARAMETERS = [INPUT, optional(whole("dim")), DTYPE] as const;

const classesOf = ({ ndim }: Tensor): number => (ndim < 2 || ndim === 3 ? 0 : 1);

/**
 * The same as `torch.softmax`. Without `dim`, it takes dimension 0 of a 1-d or 3-d tensor, and otherwise 1.
 * @example torch.nn.functional.softmax(torch.zeros(1, 2), -1) // [[0.5, 0.5]]
 */
export const softmax = operation("softmax", {
  parameters: PARAMETERS,
  run: (input, dim, dtype): Tensor => plainSoftmax(input, dim ?? classesOf(input), dtype),
});

/**
 * The same as `torch.logSoftmax`, with the default `dim` of `softmax`.
 * @example torch.nn.functional.logSoftmax(torch.zeros(1, 2), -1) // [[-0.6931, -0.6931]]
 */
export const logSoftmax = operation("logSoftmax", {
  parameters: PARAMETERS,
  run: (input, dim, dtype): Tensor => plainLogSoftmax(input, dim ?? classesOf(input), dtype),
});
