import type { DescribedTensor, DescribedValue } from "../../app/protocol/kernel.ts";
import { GRADIENT, pathCode, type VariablePath } from "../../app/protocol/variable-path.ts";
import type { Tab } from "./tab.ts";

export interface TensorVariable extends DescribedTensor {
  readonly path: VariablePath;
  readonly code: string;
}

/** By code. The kernel's list never changes in place, so each is searched once. */
const indexes = new WeakMap<object, Map<string, TensorVariable>>();

function indexOf({ kernel: { variables, gradients } }: Tab): Map<string, TensorVariable> {
  const known = indexes.get(variables);
  if (known) return known;
  const index = new Map<string, TensorVariable>();
  const add = (
    path: VariablePath,
    { view, columns, tracking, members }: Omit<DescribedValue, "summary">,
  ): void => {
    const code = pathCode(path);
    if (view) index.set(code, { path, code, view, columns, tracking });
    const gradient = tracking && gradients?.[tracking.id];
    if (gradient) add([...path, GRADIENT], gradient);
    for (const member of members?.shown ?? []) add([...path, member.key], member);
  };
  for (const variable of variables) {
    add([variable.name], variable);
    for (const tensor of variable.nested ?? []) add(tensor.path, tensor);
  }
  indexes.set(variables, index);
  return index;
}

/** Every tensor that the kernel has told of: the variables, what is open or inspected, and what lies near the top. */
export function tensorVariables(tab: Tab): TensorVariable[] {
  return [...indexOf(tab).values()];
}

export function findVariable(tab: Tab, path: VariablePath): TensorVariable | undefined {
  return indexOf(tab).get(pathCode(path));
}
