// Whether the order of a file's members is that in which they were saved, and a guess at that where it is not.
import { naturalOrder } from "../text/natural-order.ts";
import type { Inventory, TensorMember } from "./data-file.ts";

/** The formats whose usual writers sort names: safetensors, an index of shards, HDF5 and Zarr, also in a folder. */
const MAY_SORT = /\.(safetensors|json|h5|zarr)\b/;

/** Python's `sorted` on whole names, or on each level of a hierarchy. */
function isAlphabetical(names: readonly string[]): boolean {
  const ascends = (texts: readonly string[]): boolean =>
    texts.every((text, at) => at === 0 || texts[at - 1] <= text);
  return ascends(names) || ascends(names.map((name) => name.replaceAll(".", "\0")));
}

/** As a folder's files are listed when their times tell nothing. */
function isNatural(names: readonly string[]): boolean {
  const follows = (before: string, name: string): boolean =>
    naturalOrder(before, name) <= 0 || before.startsWith(`${name}.`);
  return names.every((name, at) => at === 0 || follows(names[at - 1], name));
}

/**
 * Whether its writer seems to have sorted the tensors by name, which puts `layers.10` before `layers.2` and tells
 * nothing of which came first. The safetensors library sorts by type, and then by name.
 */
export function isSortedByName({ format, members }: Pick<Inventory, "format" | "members">): boolean {
  const tensors = members.filter((member): member is TensorMember => !!member.view && !member.isAttribute);
  if (tensors.length < 2) return false;
  const names = tensors.map(({ name }) => name);
  if (!format.startsWith(".")) {
    // These were numbered so as to be sorted.
    if (names.every((name) => /^\d/.test(name))) return false;
    if (isNatural(names)) return true;
  }
  if (!MAY_SORT.test(format)) return false;
  const byType = new Map<string, string[]>();
  for (const { name, view, storedAs } of tensors) {
    const type = storedAs?.isElementType ? storedAs.type : view.dtype;
    if (!byType.has(type)) byType.set(type, []);
    byType.get(type)!.push(name);
  }
  return [...byType.values()].every(isAlphabetical);
}

const INPUT = /^\D*(embed|input|\bwte\b|\bwpe\b)\D*$/;
const OUTPUT = /^(\D*\.)?(lm_head|embed_out|head|classifier|cls|score|fc|output|logits|loss)(\.\D*)?$/;

/** Sorts as text. A layer's own output, under the layer's bare name, comes after those of its parts. */
function layerKeyOf(name: string): string {
  const stage = OUTPUT.test(name) ? 3 : INPUT.test(name) ? 0 : /\d/.test(name) ? 1 : 2;
  const numbered = name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return `${stage}${numbered.replace("decoder", "encoder~")}~`;
}

/** The order in which a model is likely to run: embeddings, numbered layers, what has no number, and the head. */
export function byLayer<Item extends { readonly name: string }>(items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, key: layerKeyOf(item.name) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}
