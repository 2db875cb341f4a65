// Picks from a file's contents what a format of one array, or a table, has a place for.
import { squeeze } from "../../torch/operations/reshaping.ts";
import { Tensor } from "../../torch/tensor.ts";
import { addFlat, checkKeptSome, flatLeaves } from "../flatten.ts";
import type { Losses } from "../losses.ts";
import { ATTRIBUTES, asTensor, isNumbers, isTexts, withHidden } from "../members.ts";

/** With `hasColumns` it is for a table, which also holds vectors and texts side by side. */
export function pickArray(root: unknown, hasColumns: boolean, losses: Losses): unknown {
  if (Array.isArray(root) && root.every(isNumbers)) return root;
  const leaves = flatLeaves(root, "", losses);
  const tensors = new Map(leaves.map((leaf) => [leaf, leaf.isAttribute ? undefined : asTensor(leaf.value)]));
  const first = [...tensors.values()].find(Boolean);
  const members = new Map<string, unknown>();
  for (const [{ name, value, isAttribute }, tensor] of tensors) {
    const texts = hasColumns && isTexts(value) ? value : undefined;
    if (tensor) addFlat(members, name, tensor);
    else if (texts && name === `${ATTRIBUTES}.columns` && texts.length === first?.sizes[1])
      withHidden(first, "columns", texts);
    else if (texts && !isAttribute && (!first || first.sizes.join() === String(texts.length)))
      addFlat(members, name, texts);
    else losses.add(name, value, isAttribute);
  }
  checkKeptSome(members, leaves);
  const isNamedColumn = hasColumns && !members.has("") && (first?.ndim ?? 1) <= 1;
  if (members.size !== 1 || isNamedColumn) return members;
  // A grey image has a last dimension of 1.
  return hasColumns && first instanceof Tensor && first.ndim === 3 ? squeeze(first, 2) : first;
}
