// An array whose chunks are packed one by one.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { atLeastVector } from "../../torch/encoded.ts";
import { shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { constant } from "../../torch/native/addon.ts";
import { entry } from "../../torch/native/entry.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { lazyTensor, nameArgument } from "./lazy.ts";

const chunksRoutine = entry(
  "encodeChunks",
  `int target, int[] shape, ScalarType dtype, int[] chunkShape, Tensor? firstRows, int[] codecs, Tensor? fill,
  bool isTrimmed, Tensor bytes, Tensor table, Tensor name`,
);

const LARGEST_CHUNK = 4 * 2 ** 30;

/** The name of a `Codec` in native/encoded/, and its parameters: `["zstd"]`, `["shuffle", 4]`. */
export type Codec = readonly [name: string, ...parameters: number[]];

export interface ChunkLayout {
  /** For errors, such as `"frames" in /data/a.h5`. */
  readonly name: string;
  readonly sizes: Sizes;
  readonly dtype: DType;
  readonly chunkSizes: Sizes;
  /** In the order of decoding. They give a chunk's elements in row-major order, and little-endian. */
  readonly codecs: readonly Codec[];
  /** A 0-d tensor, for chunks that were never written. Without it, to read such a chunk is an error. */
  readonly fill?: Tensor;
  /** Whether a chunk that reaches past the array's end is stored without that part. */
  readonly isTrimmed?: boolean;
  /** For trimmed chunks of uneven length along the first dimension: where each starts. `chunkSizes` is then the largest. */
  readonly firstRows?: readonly number[];
}

/** For an entry that takes a `ChunkLayout` of native/encoded/chunks.h. */
export function codecWords(codecs: readonly Codec[]): number[] {
  return codecs.flatMap(([name, ...parameters]) => [
    constant(`codec.${name}`),
    parameters.length,
    ...parameters,
  ]);
}

export function checkChunkSizes({ sizes, dtype, chunkSizes }: ChunkLayout): void {
  if (
    chunkSizes.length !== sizes.length ||
    !chunkSizes.every((size) => Number.isSafeInteger(size) && size > 0)
  )
    throw new Error(`its chunks of ${shapeText(chunkSizes)} do not suit its shape ${shapeText(sizes)}`);
  if (elementCount(chunkSizes) * ELEMENT_BYTES[dtype] > LARGEST_CHUNK)
    throw new Error(`its chunks of ${shapeText(chunkSizes)} are over the limit of 4 GiB each`);
}

/** Where the chunks that were written lie in a run of bytes. */
export class ChunkTable {
  #rows = new Float64Array(16);
  #length = 0;
  #isInOrder = true;
  #packedBytes = 0;

  /** Chunks are numbered in row-major order. Bit n of `skipped` leaves out the nth codec. */
  add(chunk: number, position: number, length: number, skipped = 0): void {
    if (this.#length === this.#rows.length) {
      const longer = new Float64Array(2 * this.#length);
      longer.set(this.#rows);
      this.#rows = longer;
    }
    const rows = this.#rows;
    this.#isInOrder &&= this.#length === 0 || rows[this.#length - 4] < chunk;
    rows[this.#length++] = chunk;
    rows[this.#length++] = position;
    rows[this.#length++] = length;
    rows[this.#length++] = skipped;
    this.#packedBytes += length;
  }

  get count(): number {
    return this.#length / 4;
  }

  get packedBytes(): number {
    return this.#packedBytes;
  }

  toTensor(): Tensor {
    let rows = this.#rows.subarray(0, this.#length);
    if (!this.#isInOrder) {
      const given = rows;
      const order = new Uint32Array(this.count)
        .map((_, row) => row)
        .sort((a, b) => given[4 * a] - given[4 * b]);
      rows = given.map((_, place) => given[4 * order[place >> 2] + (place & 3)]);
    }
    return fromArray(rows, "float64", [this.count, 4]);
  }
}

/** `bytes` is what the table's positions count in, which is usually a source's `packedBytes()`. */
export function fromChunks(bytes: Tensor, table: ChunkTable, layout: ChunkLayout): Tensor {
  const { name, sizes, dtype, chunkSizes, codecs, fill, isTrimmed = false, firstRows } = layout;
  return lazyTensor(sizes, dtype, (target) => {
    checkChunkSizes(layout);
    chunksRoutine(
      target,
      atLeastVector(sizes),
      dtype,
      atLeastVector(chunkSizes),
      firstRows && fromArray(BigInt64Array.from(firstRows, BigInt), "int64", [firstRows.length]),
      codecWords(codecs),
      fill,
      isTrimmed,
      bytes,
      table.toTensor(),
      nameArgument(name),
    );
  });
}
