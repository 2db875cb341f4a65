// Where a tensor's elements are kept.
import type { Device } from "../../protocol/device.ts";
import { deviceNamed } from "../cuda/devices.ts";
import { METHOD, operation } from "../declaration/operation.ts";
import { INPUT, NON_BLOCKING, REFUSED, kind, optional } from "../declaration/parameters.ts";
import type { Tensor } from "../tensor.ts";
import { to } from "./conversion.ts";

/** A negative index stands for the first. */
const GPU = kind<number | string, Device>('a GPU\'s index, or a name such as "cuda:0"', (argument) => {
  const device = deviceNamed(typeof argument === "number" ? Math.max(argument, 0) : argument);
  return device === undefined || device === "cpu" ? REFUSED : device;
})("device");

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
 * The tensor on a GPU, which is given by its index or name. Without one, which `torch.cuda.isAvailable()` tells, it is an error.
 * @example const x = torch.ones(1); (torch.cuda.isAvailable() ? x.cuda() : x).tolist() // [1]
 */
export const cuda = operation("cuda", {
  forms: METHOD,
  parameters: [INPUT, optional(GPU, "cuda:0"), NON_BLOCKING],
  run: (input, device): Tensor => to(input, device),
});
