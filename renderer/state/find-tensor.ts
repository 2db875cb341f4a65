import type { CellOutput } from "../../app/notebook/notebook.ts";
import type { DescribedTensor, DescribedValue, Gradients } from "../../app/protocol/kernel.ts";
import { GRADIENT, type PathKey, pathCode } from "../../app/protocol/variable-path.ts";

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
  return value?.view && { view: value.view, columns: value.columns, tracking: value.tracking };
}
