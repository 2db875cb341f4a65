// Operations that make a tensor from nothing, and so can make a leaf.
import type { Device } from "../../protocol/device.ts";
import { setRequiresGrad } from "../autograd/leaves.ts";
import { Tensor, deviceAmong } from "../tensor.ts";
import { operation, type Operation } from "./operation.ts";
import { DEVICE, flag, optional } from "./parameters.ts";
import type { ParameterList, Values } from "./signatures.ts";

const PLACEMENT = [optional(DEVICE), optional(flag("requiresGrad"), false)] as const;

/** Declares a function, with the options `device` and `requiresGrad` after its own. Its arguments are not tracked.
 * Unless a device is named, `run` is given that of its tensors. */
export function factory<const List extends ParameterList>(
  name: string,
  { parameters, run }: { parameters: List; run: (...values: [...Values<List>, device: Device]) => Tensor },
): Operation<readonly [...List, ...typeof PLACEMENT], Tensor, "function"> {
  const place = parameters.length;
  return operation(name, {
    parameters: [...parameters, ...PLACEMENT] as ParameterList,
    derivative: "none",
    run(...values) {
      values[place] ??= deviceAmong(values);
      return setRequiresGrad(run(...(values as unknown as [...Values<List>, Device])), values[place + 1]);
    },
  }) as never;
}
