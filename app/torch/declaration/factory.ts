// Operations that make a tensor from nothing, and so can make a leaf.
import { setRequiresGrad } from "../autograd/leaves.ts";
import { Tensor } from "../tensor.ts";
import { FUNCTION, operation, type Operation } from "./operation.ts";
import { DEVICE, flag, optional } from "./parameters.ts";
import type { ParameterList, Values } from "./signatures.ts";

const PLACEMENT = [optional(DEVICE), optional(flag("requiresGrad"), false)] as const;

/** Declares a function, with the options `device` and `requiresGrad` after its own. Its arguments are not tracked. */
export function factory<const List extends ParameterList>(
  name: string,
  { parameters, run }: { parameters: List; run: (...values: Values<List>) => Tensor },
): Operation<readonly [...List, ...typeof PLACEMENT], Tensor, "function"> {
  const place = parameters.length + 1;
  return operation(name, {
    forms: FUNCTION,
    parameters: [...parameters, ...PLACEMENT] as ParameterList,
    derivative: "none",
    run: (...values) => setRequiresGrad(run(...(values as Values<List>)), values[place]),
  }) as never;
}
