// Lays a value out as the named tensors and the text metadata that the format holds.
import { exactInJson } from "../../text/numbers.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { isPlainObject } from "../../torch/members.ts";
import { Tensor, describe } from "../../torch/tensor.ts";
import { type Leaf, addFlat, checkKeptSome, flatLeaves } from "../flatten.ts";
import type { Losses } from "../losses.ts";
import { METADATA, Unread, asTensor, membersOf } from "../members.ts";
import { hasProvenance, notesOf } from "../provenance.ts";
import { bitsOf, storedFloatsOf } from "../small-floats.ts";
import { isFromPyTorch } from "../stored-types.ts";
import { OWN_TYPE, SMALL_FLOATS, TYPES } from "./types.ts";

const isMetadata = ({ name }: Leaf): boolean => name.startsWith(`${METADATA}.`);

function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(membersOf(value)?.length === 0 && !Array.isArray(value) ? {} : value, exactInJson);
}

/** For a copy made in plain JavaScript: the metadata of the file that it shares the most tensors with. */
function sharedMetadata(root: unknown): unknown {
  const counts = new Map<unknown, number>();
  for (const [, member] of membersOf(root) ?? []) {
    const metadata = notesOf(member)?.fileMetadata;
    if (metadata) counts.set(metadata, (counts.get(metadata) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).at(0)?.[0];
}

/** `plain` are the leaves that are not tensors. `given` is the option, which replaces the value's own metadata. */
function metadataFor(root: unknown, plain: readonly Leaf[], given: unknown): object | undefined {
  const isTexts = isPlainObject(given) && Object.values(given).every((item) => typeof item === "string");
  if (given !== undefined && !isTexts)
    throw new TypeError(`expected metadata to be an object of strings, but got ${describe(given)}`);
  const own = plain.filter(isMetadata).map(({ name, value }) => [name.slice(METADATA.length + 1), value]);
  const hasOwn = own.length > 0 || hasProvenance(root);
  const base = given ?? (hasOwn ? Object.fromEntries(own as [string, unknown][]) : sharedMetadata(root));
  const metadata = new Map(Object.entries(base ?? {}).map(([key, value]) => [key, textOf(value)]));
  // Hugging Face's loaders refuse a file whose metadata does not say this.
  if (!metadata.has("format") && isFromPyTorch(root)) metadata.set("format", "pt");
  for (const { name, value } of plain.filter((leaf) => !isMetadata(leaf))) {
    let key = name;
    while (metadata.has(key)) key += "_";
    metadata.set(key, textOf(value));
  }
  return metadata.size > 0 ? Object.fromEntries(metadata) : undefined;
}

const CODES = new Map([...TYPES, ...SMALL_FLOATS].map(([code, type]) => [type, code]));

export interface Entry {
  /** Undefined for a type that the format lacks. */
  readonly code: unknown;
  readonly shape: Sizes;
  readonly elements: Tensor;
}

function entryFor(value: unknown): Entry | undefined {
  if (value instanceof Unread) {
    const { type, shape, bytes } = value.stored ?? {};
    if (!type?.startsWith(OWN_TYPE) || !shape || !bytes) return undefined;
    return { code: type.slice(OWN_TYPE.length), shape, elements: bytes };
  }
  const tensor = asTensor(value);
  const floats = tensor && storedFloatsOf(tensor);
  // The format has no tensor that ends within a byte.
  if (floats && (tensor.numel() * bitsOf(floats.type)) % 8 === 0)
    return { code: CODES.get(floats.type), shape: tensor.sizes, elements: floats.codes };
  return tensor && { code: CODES.get(tensor.dtype), shape: tensor.sizes, elements: tensor };
}

/** The tensors under their names, and the values that go into the metadata. */
function sorted(root: unknown, losses: Losses): [entries: [name: string, entry: Entry][], plain: Leaf[]] {
  const leaves = flatLeaves(root, "tensor", losses);
  const [entries, plain] = [new Map<string, Entry>(), [] as Leaf[]];
  for (const leaf of leaves) {
    const { name, value, isAttribute } = leaf;
    const isText = (isAttribute || isMetadata(leaf)) && !(value instanceof Tensor || value instanceof Unread);
    const entry = isText ? undefined : entryFor(value);
    if (entry && name === METADATA) throw new Error(`the format keeps the name "${METADATA}" for itself`);
    if (entry && entry.code === undefined)
      throw new TypeError(
        `the format has no ${entry.elements.dtype}, which "${name}" is; save it as .npz or .pt`,
      );
    if (entry) addFlat(entries, name, entry);
    else if (value instanceof Unread) losses.add(name, value, isAttribute);
    else plain.push(leaf);
  }
  checkKeptSome(entries, leaves);
  return [[...entries], plain];
}

export interface Contents {
  readonly entries: readonly [name: string, entry: Entry][];
  readonly metadata: object | undefined;
}

/** `metadata` is the option. */
export function contentsOf(root: unknown, metadata: unknown, losses: Losses): Contents {
  const [entries, plain] = sorted(root, losses);
  return { entries, metadata: metadataFor(root, plain, metadata) };
}
