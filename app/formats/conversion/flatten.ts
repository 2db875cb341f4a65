// Fits nested data to the formats that hold values under flat names, or just one array.
import { exactInJson } from "../../protocol/element-text.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Format } from "../format.ts";
import {
  ATTRIBUTES,
  METADATA,
  type Step,
  Unread,
  addFlat,
  asTensor,
  isModuleVersion,
  isNumbers,
  isTexts,
  membersOf,
  visitMembers,
  withHidden,
} from "../members.ts";
import { headerOf } from "../numpy/arrays.ts";
import { textShapeOf } from "../numpy/texts.ts";
import { storedTypeOf } from "../stored-types.ts";
import type { Losses } from "./losses.ts";

interface Leaf {
  /** Undefined for a value that is all that its file holds. */
  readonly name: string | undefined;
  readonly value: unknown;
  readonly isAttribute: boolean;
}

/** A float such as 1.0 must not become an integer tensor. */
function fittedNumber(value: unknown, step: Step | undefined): unknown {
  const isFloat = isNumbers(value)
    ? value.some((_, index) => storedTypeOf(value, index)?.startsWith("float"))
    : typeof value === "number" && step && storedTypeOf(step.container, step.key)?.startsWith("float");
  if (isFloat) return fromNested(value, "float64");
  // An integer of over 64 bits, as in the state of NumPy's generators, is kept by its digits.
  return typeof value === "bigint" && !asTensor(value) ? String(value) : value;
}

/** Every value under each of its names. An empty container is a value too. */
function allLeaves(root: unknown): Leaf[] {
  const leaves: Leaf[] = [];
  const onLeaf = (name: string, value: unknown, steps: readonly Step[]): void => {
    if (isModuleVersion(steps)) return;
    const isAttribute = steps.some(({ isHidden }) => isHidden);
    leaves.push({
      name: steps.length > 0 ? name : undefined,
      value: isAttribute ? value : fittedNumber(value, steps.at(-1)),
      isAttribute,
    });
  };
  visitMembers(root, {
    repeats: "acyclic",
    withHidden: true,
    isWhole: (value) =>
      isNumbers(value) ||
      !!textShapeOf(value, headerOf(value)) ||
      (value !== root && membersOf(value)?.length === 0),
    onLeaf,
  });
  return leaves;
}

function metadataText(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(membersOf(value)?.length === 0 && !Array.isArray(value) ? {} : value, exactInJson);
}

function checkKeptSome(members: ReadonlyMap<string, unknown>, leaves: readonly Leaf[]): void {
  if (members.size === 0 && leaves.some(({ isAttribute }) => !isAttribute))
    throw new Error("there is no tensor to convert");
}

/** For safetensors, which has text metadata for all that is not a tensor. */
export function withTextMetadata(root: unknown, target: Format, isPyTorch: boolean, losses: Losses): unknown {
  const leaves = allLeaves(root);
  const members = new Map<string, unknown>();
  const texts: [key: string, text: string][] = [];
  const metadata = new Map<string, string>();
  for (const { name = "tensor", value, isAttribute } of leaves) {
    const isPlainAttribute = isAttribute && !(value instanceof Tensor || value instanceof Unread);
    if (name.startsWith(`${METADATA}.`) && typeof value === "string")
      metadata.set(name.slice(METADATA.length + 1), value);
    else if (!isPlainAttribute && target.holds!(value)) addFlat(members, name, value);
    else if (value instanceof Unread) losses.add(name, value, isAttribute);
    else texts.push([name, metadataText(value)]);
  }
  checkKeptSome(members, leaves);
  // Hugging Face's loaders refuse a file whose metadata does not say this.
  if (isPyTorch && !metadata.has("format")) metadata.set("format", "pt");
  for (const [name, text] of texts) {
    let key = name;
    while (metadata.has(key)) key += "_";
    metadata.set(key, text);
  }
  return metadata.size > 0 ? withHidden(members, METADATA, Object.fromEntries(metadata)) : members;
}

/** For .npz, where text and metadata are arrays like any other. */
export function asArrays(root: unknown, target: Format, losses: Losses): unknown {
  const leaves = allLeaves(root);
  const members = new Map<string, unknown>();
  for (const { name = "arr_0", value, isAttribute } of leaves) {
    if (target.holds!(value)) addFlat(members, name, value);
    else losses.add(name, value, isAttribute);
  }
  checkKeptSome(members, leaves);
  return members;
}

/** For a format of one array, or with `hasColumns` for a table, which also holds vectors and texts side by side. */
export function asOneArray(root: unknown, hasColumns: boolean, losses: Losses): unknown {
  if (Array.isArray(root) && root.every(isNumbers)) return root;
  const leaves = allLeaves(root);
  const tensors = new Map(leaves.map((leaf) => [leaf, leaf.isAttribute ? undefined : asTensor(leaf.value)]));
  const first = [...tensors.values()].find(Boolean);
  const members = new Map<string, unknown>();
  for (const [{ name = "", value, isAttribute }, tensor] of tensors) {
    const texts = hasColumns && isTexts(value) ? value : undefined;
    if (tensor) addFlat(members, name, tensor);
    else if (texts && name === `${ATTRIBUTES}.columns` && texts.length === first?.sizes[1])
      withHidden(first, "columns", texts);
    else if (texts && !isAttribute && (!first || first.sizes.join() === String(texts.length)))
      addFlat(members, name, texts);
    else losses.add(name, value, isAttribute, value instanceof Tensor);
  }
  checkKeptSome(members, leaves);
  const isNamedColumn = hasColumns && !members.has("") && (first?.ndim ?? 1) <= 1;
  return members.size === 1 && !isNamedColumn ? first : members;
}
