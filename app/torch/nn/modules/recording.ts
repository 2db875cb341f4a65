// Keeps what each layer gives during one call.
import { edgeOf, isTracked, setEdge } from "../../autograd/recording.ts";
import { copyOf } from "../../elements/copy.ts";
import { isPlainObject } from "../../members.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, describe } from "../../tensor.ts";
import { observing } from "./calling.ts";
import { classNameOf, isModule } from "./internals.ts";
import type { Module, Output } from "./module.ts";
import { walk } from "./parts.ts";

/** A copy, since a later layer may write in place. It has the original's place in the graph. */
function keepTensor(original: Tensor): Tensor {
  const copy = copyOf(original);
  const edge = isTracked(original) ? edgeOf(original) : undefined;
  if (!edge) return copy;
  setEdge(copy, edge);
  (edge.copies ??= []).push(copy);
  return copy;
}

const isTrackedLeaf = (value: unknown): boolean => isTracked(value) && !edgeOf(value)?.node;

function holdsLeaf(output: unknown): boolean {
  return Array.isArray(output) || isPlainObject(output)
    ? Object.values(output).some(holdsLeaf)
    : isTrackedLeaf(output);
}

function mapTensors(output: unknown, change: (tensor: PublicTensor) => Tensor): unknown {
  if (output instanceof Tensor) return change(output as PublicTensor);
  if (Array.isArray(output)) return Array.from(output, (item) => mapTensors(item, change));
  if (!isPlainObject(output)) return output;
  return Object.fromEntries(Object.entries(output).map(([name, value]) => [name, mapTensors(value, change)]));
}

/**
 * Calls a module, and gives a Map of copies of what each layer gave, in the order that they finished. The last is the
 * module's own result, `"output"`. A name that comes again is numbered, as `"relu#2"`. After a backward pass from any
 * of them, each has its `grad`, and `torch.autograd.grad` takes them as inputs.
 * @example const model = torch.nn.Sequential({ fc: torch.nn.Linear(4, 2) }); [...torch.nn.recordActivations(model, torch.ones(4)).keys()] // ["fc", "output"]
 */
export function recordActivations(model: Module, ...inputs: unknown[]): Map<string, Output> {
  if (!isModule(model))
    throw new TypeError(`recordActivations: expected a module, but got ${describe(model)}`);
  const names = new Map<Module, string>(walk(model).map(([name, module]) => [module, name || "output"]));
  const counts = new Map<string, number>();
  const recorded = new Map<string, Output>();
  const record = (module: Module, given: unknown): unknown => {
    // A leaf's edge outlives this graph, so a leaf is replaced by a clone. No layer can tell, since nothing may write
    // to a tracked leaf.
    const output = holdsLeaf(given)
      ? mapTensors(given, (each) => (isTrackedLeaf(each) ? each.clone() : each))
      : given;
    const name = names.get(module) ?? classNameOf(module);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    recorded.set(count === 1 ? name : `${name}#${count}`, mapTensors(output, keepTensor) as Output);
    return output;
  };
  observing(record, () => model(...inputs));
  return recorded;
}
