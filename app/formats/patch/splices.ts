// A copy of a file's bytes, with some runs of them replaced and its checksums put right.
import { basename } from "node:path";
import { ELEMENT_BYTES } from "../../protocol/dtype.ts";
import type { Memory } from "../../torch/native/memory.ts";
import { narrow } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { inflated, inflatedSize } from "../encoded/inflate.ts";
import { checksummedIn, type StoragePlace } from "../io/places.ts";
import { withProgress } from "../io/progress.ts";
import { Sink } from "../io/sink.ts";
import type { Source } from "../io/source.ts";
import { writeGzipped } from "./gzip.ts";

/** What is written in place of `length` bytes. It may be longer or shorter, except where a checksum covers it. */
export interface Splice {
  readonly position: number;
  readonly length: number;
  readonly contents: Tensor | Uint8Array;
  /** As for a `Place`. */
  readonly isInflated?: true;
}

export function spliceOf(
  memory: Memory,
  { position, isInflated, swapped, stored }: StoragePlace,
): Splice & { contents: Tensor } {
  const length = memory.bytes;
  const bytes = new Tensor(stored?.().memory ?? memory, "uint8", 0, [length], [1]);
  // Swapping again gives the file's order back.
  const contents = swapped ? fromBytes(bytes, [length / ELEMENT_BYTES[swapped]], swapped, true) : bytes;
  return { position, length, contents, isInflated };
}

const endOf = ({ position, length }: Omit<Splice, "contents">): number => position + length;

function within(range: Omit<Splice, "contents">, splices: readonly Splice[]): Splice[] {
  // One of no length may add to the end.
  return splices.filter(
    (splice) =>
      splice.position < endOf(range) + Number(splice.length === 0) && endOf(splice) > range.position,
  );
}

function writeRange(sink: Sink, original: Tensor, range: Omit<Splice, "contents">, splices: Splice[]): void {
  let reached = range.position;
  for (const splice of within(range, splices).sort((a, b) => a.position - b.position)) {
    if (splice.position < reached || endOf(splice) > endOf(range))
      throw new Error("two of the edited members lie on the same bytes of the file; undo the edits of one");
    sink.elements(narrow(original, 0, reached, splice.position - reached));
    if (splice.contents instanceof Tensor) sink.elements(splice.contents);
    else sink.write(splice.contents);
    reached = endOf(splice);
  }
  sink.elements(narrow(original, 0, reached, endOf(range) - reached));
}

/** `original` holds the bytes that were read from its path. */
export function writeCopy(sink: Sink, original: Source, splices: readonly Splice[]): void {
  const { path } = original;
  if (!splices.some(({ isInflated }) => isInflated))
    return writeSpliced(sink, path, original.packedBytes(), splices);
  const whole = inflated(original, {
    wrapper: "gzip",
    size: inflatedSize(original, "gzip"),
    name: "its data",
  });
  writeGzipped(sink, (inner) => writeSpliced(inner, path, whole.packedBytes(), splices));
}

function writeSpliced(sink: Sink, path: string, original: Tensor, given: readonly Splice[]): void {
  const splices = [...given];
  // An archive inside another comes first, since the outer checksum covers the inner one.
  const outdated = checksummedIn(path)
    .filter((range) => within(range, given).length > 0)
    .sort((a, b) => a.length - b.length);
  const total = outdated.reduce((sum, { length }) => sum + length, original.numel());
  withProgress(`Writing ${basename(path)}`, total, () => {
    const counter = new Sink(() => {});
    for (const range of outdated) {
      const contents = Buffer.alloc(4);
      contents.writeUInt32LE(counter.checksumOf(() => writeRange(counter, original, range, splices)));
      splices.push(...range.copies.map((position) => ({ position, length: 4, contents })));
    }
    writeRange(sink, original, { position: 0, length: original.numel() }, splices);
  });
}
