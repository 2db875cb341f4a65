// The lists of parameters that optimisers, clipping and `zeroGrad` work on.
import { valuesOf } from "../../declaration/binding.ts";
import { naming } from "../../declaration/naming.ts";
import { flag, optional } from "../../declaration/parameters.ts";
import { fillWith } from "../../elements/copy.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, describe } from "../../tensor.ts";
import { isModule } from "../modules/internals.ts";

const SET_TO_NONE = [optional(flag("setToNone"), true)] as const;

function refuseModule(name: string, given: unknown): void {
  if (isModule(given))
    throw new TypeError(`expected ${name} to be tensors, but got a module; pass its .parameters()`);
}

/** The items of any iterable. A tensor is one too, but of its rows, so it is refused. */
export function listOf(name: string, given: unknown): unknown[] {
  refuseModule(name, given);
  if (given instanceof Tensor || typeof given !== "object" || given === null || !(Symbol.iterator in given))
    throw new TypeError(
      `expected ${name} to be a list of tensors, such as model.parameters(), but got ${describe(given)}`,
    );
  return [...(given as Iterable<unknown>)];
}

/** One tensor, or any iterable of tensors or of `[name, tensor]` pairs. */
export function readParameters(name: string, given: unknown): Tensor[] {
  if (given instanceof Tensor) return [given];
  return listOf(name, given).map((item) => {
    const tensor: unknown =
      Array.isArray(item) && item.length === 2 && typeof item[0] === "string" ? item[1] : item;
    if (tensor instanceof Tensor) return tensor;
    refuseModule(name, tensor);
    throw new TypeError(`expected ${name} to hold only tensors, but got ${describe(item)}`);
  });
}

export function zeroGradients(parameters: readonly PublicTensor[], setToNone: unknown): void {
  const [drops] = naming("zeroGrad", () => valuesOf(SET_TO_NONE, [setToNone]));
  for (const parameter of parameters) {
    if (drops) parameter.grad = null;
    else if (parameter.grad) fillWith(parameter.grad.detach_(), 0);
  }
}
