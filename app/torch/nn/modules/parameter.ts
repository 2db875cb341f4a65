import { setRequiresGrad } from "../../autograd/leaves.ts";
import type { Callable } from "../../classes/callable.ts";
import { valuesOf } from "../../declaration/binding.ts";
import { naming } from "../../declaration/naming.ts";
import { flag, optional, tensor } from "../../declaration/parameters.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, allocate, detached } from "../../tensor.ts";
import { defaultFloatingType } from "../../types/default-type.ts";

const PARAMETERS = [optional(tensor("data")), optional(flag("requiresGrad"), true)] as const;

const marked = new WeakSet<object>();

export function isParameter(value: unknown): value is PublicTensor {
  return marked.has(value as object);
}

function construct(...args: unknown[]): Tensor {
  return naming("Parameter", () => {
    const [data, requiresGrad] = valuesOf(PARAMETERS, args);
    const made = setRequiresGrad(
      data ? detached(data) : allocate([0], defaultFloatingType(), "cpu"),
      requiresGrad,
    );
    marked.add(made);
    return made;
  });
}

/**
 * A tracked leaf over the same elements, which a module counts among its parameters once it is in a field.
 * @example const p = torch.nn.Parameter(torch.ones(2)); [p.requiresGrad, p instanceof torch.nn.Parameter] // [true, true]
 */
export const Parameter = Object.defineProperties(construct, {
  name: { value: "Parameter" },
  prototype: { value: Tensor.prototype },
  [Symbol.hasInstance]: { value: isParameter },
}) as unknown as Callable<PublicTensor, [data?: Tensor, requiresGrad?: boolean | { requiresGrad?: boolean }]>;
