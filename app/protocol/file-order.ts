// Whether the order of a file's members is that in which they were saved.
import type { Inventory, TensorMember } from "./data-file.ts";

/** The formats whose usual writers sort names: safetensors, an index of shards, HDF5 and Zarr, also in a folder. */
const MAY_SORT = /\.(safetensors|json|h5|zarr)\b/;

/** Python's `sorted` on whole names, or on each level of a hierarchy. */
function isAlphabetical(names: readonly string[]): boolean {
  const ascends = (texts: readonly string[]): boolean =>
    texts.every((text, at) => at === 0 || texts[at - 1] <= text);
  return ascends(names) || ascends(names.map((name) => name.replaceAll(".", "\0")));
}

/**
 * Whether its writer seems to have sorted the tensors by name, which puts `layers.10` before `layers.2` and tells
 * nothing of which came first. The safetensors library sorts by type, and then by name.
 */
export function isSortedByName({ format, members }: Pick<Inventory, "format" | "members">): boolean {
  if (!MAY_SORT.test(format)) return false;
  const tensors = members.filter((member): member is TensorMember => !!member.view && !member.isAttribute);
  const byType = new Map<string, string[]>();
  for (const { name, view, storedAs } of tensors) {
    const type = storedAs?.isElementType ? storedAs.type : view.dtype;
    if (!byType.has(type)) byType.set(type, []);
    byType.get(type)!.push(name);
  }
  return tensors.length > 1 && [...byType.values()].every(isAlphabetical);
}
