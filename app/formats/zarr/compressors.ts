// The compressors that a store can be written with. native/encoded/zarr_write.cc has the same levels.
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import { entry, HostArray } from "../../torch/native/entry.ts";
import type { Tensor } from "../../torch/tensor.ts";
import type { Json } from "../json.ts";

const packRoutine = entry(
  "packChunks",
  "Tensor! output, Tensor input, int[] chunkShape, int packer, bool skipsZeros",
);

/** In the addon's order. The last only adds a checksum, which a shard's index has. */
const PACKERS = [null, "zstd", "blosc", "gzip", "crc32c"] as const;
type Packer = (typeof PACKERS)[number];

export type Compressor = Exclude<Packer, "crc32c">;
export const isCompressor = (value: unknown): value is Compressor =>
  value !== "crc32c" && PACKERS.includes(value as Packer);

/** For the metadata. Zarr 2 has no word of zstd's checksum, which older versions of numcodecs would refuse. */
export function settingsOf(compressor: NonNullable<Compressor>, version: 2 | 3, width: number): Json {
  if (compressor === "gzip") return { level: 2 };
  if (compressor === "zstd") return version === 2 ? { level: 1 } : { level: 1, checksum: true };
  const shuffling = version === 2 ? { shuffle: 1 } : { shuffle: "shuffle", typesize: width };
  return { cname: "lz4", clevel: 5, ...shuffling, blocksize: 0 };
}

/** Packs chunks on native threads. What it gives is overwritten by its next call. */
export class ChunkPacker {
  #rows = Buffer.alloc(0);

  constructor(private readonly packer: Packer) {}

  /** The chunks of a tensor of at least one dimension, in row-major order. One that is skipped has no bytes. */
  pack(tensor: Tensor, chunkSizes: Sizes = tensor.sizes, skipsZeros = false): Buffer[] {
    const count = elementCount(tensor.sizes.map((size, dim) => Math.ceil(size / chunkSizes[dim])));
    const rowBytes = Math.ceil(elementCount(chunkSizes) * tensor.elementSize() * 1.02) + 512;
    if (this.#rows.length < count * rowBytes) {
      checkMemoryFor(count * rowBytes);
      this.#rows = Buffer.allocUnsafeSlow(count * rowBytes);
    }
    const rows = this.#rows;
    const output = new HostArray(rows, "uint8", [count, rowBytes]);
    packRoutine(output, tensor, chunkSizes, PACKERS.indexOf(this.packer), skipsZeros);
    return Array.from({ length: count }, (_, chunk) => {
      const start = chunk * rowBytes + 4;
      return rows.subarray(start, start + rows.readUInt32LE(start - 4));
    });
  }
}
