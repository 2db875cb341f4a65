// Keeps what each layer gives during one call.
import { edgeOf, isTracked } from "../../autograd/recording.ts";
import { isOptions } from "../../declaration/binding.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, describe } from "../../tensor.ts";
import { observing } from "./calling.ts";
import { classNameOf, isModule, walk } from "./ledger.ts";
import type { Module, Output } from "./module.ts";

/** A copy, since a later layer may write in place. The original stays in the network, so its gradient is passed on. */
function keepTensor(original: PublicTensor): PublicTensor {
  const copy = original.clone();
  if (!isTracked(original)) return copy;
  // A hook on a leaf would outlive this graph.
  if (original.isLeaf) return copy.retainGrad();
  original.registerHook((gradient) => {
    const latest = gradient.detach().to(copy.dtype, true);
    copy.grad = copy.grad ? latest.add_(copy.grad) : latest;
  });
  return copy;
}

function keep(output: unknown): unknown {
  if (output instanceof Tensor) return keepTensor(output as PublicTensor);
  if (Array.isArray(output)) return Array.from(output, keep);
  if (!isOptions(output)) return output;
  return Object.fromEntries(Object.entries(output).map(([name, value]) => [name, keep(value)]));
}

/**
 * Calls a module, and gives a Map of copies of what each layer gave, in the order that they finished. The last is the
 * module's own result, `"output"`. A name that comes again is numbered, as `"relu#2"`. After a backward pass from any
 * of them, each has its `grad`.
 * @example const model = torch.nn.Sequential({ fc: torch.nn.Linear(4, 2) }); [...torch.nn.recordActivations(model, torch.ones(4)).keys()] // ["fc", "output"]
 */
export function recordActivations(model: Module, ...inputs: unknown[]): Map<string, Output> {
  if (!isModule(model))
    throw new TypeError(`recordActivations: expected a module, but got ${describe(model)}`);
  const names = new Map<Module, string>(walk(model).map(([name, module]) => [module, name || "output"]));
  const counts = new Map<string, number>();
  const recorded = new Map<string, Output>();
  const record = (module: Module, given: unknown): unknown => {
    // Nothing may write to a tracked leaf, so no layer can tell it from a copy, which has a gradient of its own.
    const output = isTracked(given) && !edgeOf(given)?.step ? (given as PublicTensor).clone() : given;
    const name = names.get(module) ?? classNameOf(module);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    recorded.set(count === 1 ? name : `${name}#${count}`, keep(output) as Output);
    return output;
  };
  observing(record, () => model(...inputs));
  return recorded;
}
