import { exactInJson } from "../../text/numbers.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { isPlainObject } from "../../torch/members.ts";
import { Tensor, describe } from "../../torch/tensor.ts";
import { type Leaf, addFlat, checkKeptSome, flatLeaves } from "../flatten.ts";
import type { Format, Options } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import { Losses } from "../losses.ts";
import { METADATA, Unread, asTensor, membersOf } from "../members.ts";
import { hasProvenance, notesOf } from "../provenance.ts";
import { isFromPyTorch } from "../stored-types.ts";
import { LONGEST_HEADER, readSafetensors } from "./read.ts";
import { TYPES, ownLayoutOf } from "./types.ts";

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

const CODES = new Map([...TYPES].map(([code, dtype]) => [dtype, code]));

interface Entry {
  /** Undefined for a type that the format lacks. */
  readonly code: unknown;
  readonly shape: Sizes;
  readonly elements: Tensor;
}

function entryFor(value: unknown): Entry | undefined {
  if (value instanceof Unread) {
    const layout = value.stored && ownLayoutOf(value.stored);
    return layout && value.stored.bytes && { ...layout, elements: value.stored.bytes };
  }
  const tensor = asTensor(value);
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

function write(value: unknown, sink: Sink, options: Options): void {
  const losses = new Losses(value);
  const [entries, plain] = sorted(value, losses);
  const metadata = metadataFor(value, plain, options.metadata);
  // The format allows no gaps, so the widest types go first, which leaves every tensor aligned.
  const inOrder = entries.toSorted(([, a], [, b]) => b.elements.elementSize() - a.elements.elementSize());
  let end = 0;
  const offsets = new Map(
    inOrder.map(([name, { elements }]) => [name, [end, (end += elements.numel() * elements.elementSize())]]),
  );
  const described = entries.map(([name, { code, shape }]): [string, object] => [
    name,
    { dtype: code, shape, data_offsets: offsets.get(name) },
  ]);
  const header = Buffer.from(JSON.stringify({ [METADATA]: metadata, ...Object.fromEntries(described) }));
  if (header.length > LONGEST_HEADER)
    throw new RangeError("its names and metadata are over the format's limit of 100 MB");
  const padding = " ".repeat(-header.length & 7);
  sink
    .integer(header.length + padding.length, 8)
    .write(header)
    .write(padding);
  for (const [, { elements }] of inOrder) sink.elements(elements);
  losses.report();
}

export const safetensors: Format = {
  extensions: [".safetensors"],
  mediaType: { name: "application/x-safetensors", description: "Safetensors checkpoint" },
  recognizes: (head) => head.toString("latin1", 4, 10) === '\0\0\0\0{"',
  writeOptions: ["metadata"],
  read: readSafetensors,
  write,
};
