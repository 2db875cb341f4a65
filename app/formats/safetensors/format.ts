import { isOptions } from "../../torch/declaration/binding.ts";
import { describe } from "../../torch/tensor.ts";
import type { Format, Options } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import { namedTensors } from "../members.ts";
import { readSafetensors } from "./read.ts";
import { TYPES } from "./types.ts";

const CODES = new Map([...TYPES].map(([code, dtype]) => [dtype, code]));

function write(value: unknown, sink: Sink, options: Options): void {
  const tensors = namedTensors(value, "tensor");
  if (tensors.has("__metadata__")) throw new Error('the format keeps the name "__metadata__" for itself');
  const metadata = options.metadata ?? (value as Options).__metadata__;
  if (
    metadata !== undefined &&
    !(isOptions(metadata) && Object.values(metadata).every((item) => typeof item === "string"))
  ) {
    throw new TypeError(`expected metadata to be an object of strings, but got ${describe(metadata)}`);
  }
  // The format allows no gaps, so the widest types go first, which leaves every tensor aligned.
  const inOrder = [...tensors].sort(([, a], [, b]) => b.elementSize() - a.elementSize());
  let end = 0;
  const offsets = new Map(
    inOrder.map(([name, tensor]) => [name, [end, (end += tensor.numel() * tensor.elementSize())]]),
  );
  const described = [...tensors].map(([name, { dtype, sizes }]): [string, object] => {
    if (!CODES.has(dtype))
      throw new TypeError(`the format has no ${dtype}, which "${name}" is; save it as .npz or .pt`);
    return [name, { dtype: CODES.get(dtype), shape: sizes, data_offsets: offsets.get(name) }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(described) }));
  const padding = " ".repeat(-header.length & 7);
  sink
    .integer(header.length + padding.length, 8)
    .write(header)
    .write(padding);
  for (const [, tensor] of inOrder) sink.elements(tensor);
}

export const safetensors: Format = {
  extensions: [".safetensors"],
  recognizes: (head) => head.toString("latin1", 4, 10) === '\0\0\0\0{"',
  writeOptions: ["metadata"],
  read: readSafetensors,
  write,
};
