import { isOptions } from "../../torch/declaration/binding.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { type Tensor, describe } from "../../torch/tensor.ts";
import type { Format, Options } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import { METADATA, Unread, asTensor, cannotHold, flatMembers } from "../members.ts";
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

function entriesOf(root: unknown): [name: string, entry: Entry][] {
  return [...flatMembers(root, "tensor")].map(([name, value]) => {
    if (name === METADATA) throw new Error(`the format keeps the name "${METADATA}" for itself`);
    const entry = entryFor(value);
    if (!entry) throw cannotHold(name, value, "tensors and numbers");
    if (entry.code !== undefined) return [name, entry];
    throw new TypeError(
      `the format has no ${entry.elements.dtype}, which "${name}" is; save it as .npz or .pt`,
    );
  });
}

function write(value: unknown, sink: Sink, options: Options): void {
  const entries = entriesOf(value);
  const metadata = options.metadata ?? (value as Options)[METADATA];
  if (
    metadata !== undefined &&
    !(isOptions(metadata) && Object.values(metadata).every((item) => typeof item === "string"))
  ) {
    throw new TypeError(`expected metadata to be an object of strings, but got ${describe(metadata)}`);
  }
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
}

export const safetensors: Format = {
  extensions: [".safetensors"],
  recognizes: (head) => head.toString("latin1", 4, 10) === '\0\0\0\0{"',
  writeOptions: ["metadata"],
  holds: (value) => entryFor(value) !== undefined,
  read: readSafetensors,
  write,
};
