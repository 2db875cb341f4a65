import type { Sizes } from "../../torch/layout/shape.ts";
import { Tensor } from "../../torch/tensor.ts";
import { type Leaf, addFlat, checkKeptSome, flatLeaves } from "../flatten.ts";
import type { Format, Options } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import { Losses } from "../losses.ts";
import { METADATA, Unread, asTensor } from "../members.ts";
import { isMetadata, metadataFor } from "./metadata.ts";
import { LONGEST_HEADER, readSafetensors } from "./read.ts";
import { TYPES, ownLayoutOf } from "./types.ts";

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
