import type { CellOutput } from "../../app/notebook/notebook.ts";
import type { DescribedTensor, DescribedValue, Gradients } from "../../app/protocol/kernel.ts";
import { GRADIENT, pathCode, type PathKey, type VariablePath } from "../../app/protocol/variable-path.ts";
import type { Tab } from "./tab.ts";

export function holdsTensors({ kind }: { readonly kind: string }): boolean {
  return kind === "tensor" || kind === "tree" || kind === "plot";
}

/** The tensor at `keys` in one of the outputs that hold tensors. */
export function findTensor(
  outputs: readonly CellOutput[],
  index: number,
  keys: readonly PathKey[],
  gradients: Gradients | undefined,
): (DescribedTensor & { readonly isCopy?: boolean }) | undefined {
  const tracking =
    keys.at(-1) === GRADIENT && findTensor(outputs, index, keys.slice(0, -1), gradients)?.tracking;
  if (tracking) return gradients?.[tracking.id];
  const output = outputs.filter(holdsTensors).at(index);
  if (output?.kind === "tensor") return keys.length === 0 ? output : undefined;
  if (output?.kind === "plot" && output.figure.kind === "image")
    return { view: output.figure.view, isCopy: true };
  let value: DescribedValue | undefined = output?.kind === "tree" ? output.root : undefined;
  for (const key of keys) {
    const step = pathCode(["", key]);
    value = value?.members?.shown.find((member) => pathCode(["", member.key]) === step);
  }
  return (
    value?.view && {
      view: value.view,
      labels: value.labels,
      tracking: value.tracking,
    }
  );
}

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
    { view, labels, tracking, members }: Omit<DescribedValue, "summary">,
  ): void => {
    const code = pathCode(path);
    if (view) index.set(code, { path, code, view, labels, tracking });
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
