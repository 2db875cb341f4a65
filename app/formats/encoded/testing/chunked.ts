import { deflateSync } from "node:zlib";
import { torch } from "../../../library/torch.ts";
import { Source } from "../../io/source.ts";
import { ChunkTable, fromChunks } from "../chunks.ts";

export const bytesIn = (tensor) => Buffer.from(tensor.contiguous().flatten().view("uint8").toTypedArray());

function* cornersOf(sizes, chunkSizes, corner = []) {
  const dim = corner.length;
  if (dim === sizes.length) return yield corner;
  for (let start = 0; start < sizes[dim]; start += chunkSizes[dim])
    yield* cornersOf(sizes, chunkSizes, [...corner, start]);
}

/** The same elements in compressed chunks. `alter` may change a chunk's packed bytes, or give null to leave it out. */
export function chunked(plain, chunkSizes, { isTrimmed = false, fill, alter = (bytes) => bytes } = {}) {
  const [table, pieces] = [new ChunkTable(), []];
  let position = 0;
  for (const [number, corner] of [...cornersOf(plain.shape, chunkSizes)].entries()) {
    const sizes = corner.map((start, dim) => Math.min(chunkSizes[dim], plain.size(dim) - start));
    const cut = (tensor, starts) =>
      sizes.reduce((part, size, dim) => part.narrow(dim, starts[dim], size), tensor);
    const chunk = torch.zeros(isTrimmed ? sizes : chunkSizes, { dtype: plain.dtype });
    cut(
      chunk,
      corner.map(() => 0),
    ).copy_(cut(plain, corner));
    const packed = alter(deflateSync(bytesIn(chunk), { level: 1 }), number);
    if (!packed) continue;
    table.add(number, position, packed.length);
    pieces.push(packed);
    position += packed.length;
  }
  const { shape: sizes, dtype } = plain;
  const bytes = Source.ofBuffer(Buffer.concat(pieces)).packedBytes();
  return fromChunks(bytes, table, {
    name: "the sample",
    sizes,
    dtype,
    chunkSizes,
    codecs: [["zlib"]],
    isTrimmed,
    fill,
  });
}

/** Zeros, of which no chunk was ever written. */
export function unwritten(sizes, chunkSizes, dtype = "float32") {
  const fill = torch.zeros([], { dtype });
  const bytes = torch.zeros(0, { dtype: "uint8" });
  return fromChunks(bytes, new ChunkTable(), {
    name: "the sample",
    sizes,
    dtype,
    chunkSizes,
    codecs: [],
    fill,
  });
}
