// Where a tensor's elements are kept.
import { METHOD, operation } from "../declaration/operation.ts";
import { INPUT, optional, whole } from "../declaration/parameters.ts";
import type { Tensor } from "../tensor.ts";
import { to } from "./conversion.ts";

/**
 * The tensor on the CPU. It is copied only if it is on a GPU.
 * @example torch.ones(1).cpu().device // "cpu"
 */
export const cpu = operation("cpu", {
  forms: METHOD,
  parameters: [INPUT],
  run: (input): Tensor => to(input, "cpu"),
});

/**
 * The tensor on a GPU. Without one, which `torch.cuda.isAvailable()` tells, it is an error.
 * @example const x = torch.ones(1); (torch.cuda.isAvailable() ? x.cuda() : x).tolist() // [1]
 */
export const cuda = operation("cuda", {
  forms: METHOD,
  parameters: [INPUT, optional(whole("device"), 0)],
  run: (input, index): Tensor => to(input, `cuda:${Math.max(index, 0)}`),
});
