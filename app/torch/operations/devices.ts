// Where a tensor's elements are kept. There is one device, the CPU.
import { METHOD, operation } from "../declaration/operation.ts";
import { INPUT, optional, whole } from "../declaration/parameters.ts";
import { Tensor } from "../tensor.ts";
import { to } from "./conversion.ts";

/**
 * The tensor on the CPU, where it is already.
 * @example torch.ones(1).cpu().device // "cpu"
 */
export const cpu = operation("cpu", { forms: METHOD, parameters: [INPUT], run: (input): Tensor => input });

/**
 * The tensor on a CUDA device. Without one, which `torch.cuda.isAvailable()` tells, it is an error.
 * @example let why; try { torch.ones(1).cuda() } catch (error) { why = error.message } why.startsWith("cuda: CUDA is not available") // true
 */
export const cuda = operation("cuda", {
  forms: METHOD,
  parameters: [INPUT, optional(whole("device"), 0)],
  run: (input, index): Tensor => to(input, `cuda:${Math.max(index, 0)}`),
});
