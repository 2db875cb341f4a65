// A NetCDF-3 variable's bytes, which for one with records are runs with other variables between them.
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { ChunkTable, fromChunks } from "../encoded/chunks.ts";
import { withPackedPlace } from "../io/places.ts";
import type { Source } from "../io/source.ts";

/** A view of a large file is read in pieces of up to this size, so runs that are closer cost the bytes between them too. */
const PIECE_BYTES = 1 << 20;
const PAGE_BYTES = 4096;
/** Bounds the time and memory that a file's tables take. */
const MOST_LISTED = 1 << 20;

/** `count` runs of `length` bytes, each `step` after the one before. `span` reaches from the first to the last. */
export interface Runs {
  readonly span: Source;
  readonly count: number;
  readonly length: number;
  readonly step: number;
}

/** Reads the variables of one file. */
export class RunReader {
  private listed = 0;

  /** A matrix with a row for each run, and how many of the file's bytes a pass over it reads. */
  bytes({ span, count, length, step }: Runs, name: string): { bytes: Tensor; cost: number } {
    const sizes = [count, length];
    const bytes = viewOf(span.packedBytes(), sizes, [count > 1 ? step : length, 1]);
    if (count === 1) withPackedPlace(bytes, span.placeAt(0));
    if (!span.isMapped) return { bytes, cost: count * length };
    const costApart = count * (length + PAGE_BYTES);
    if (step - length >= PIECE_BYTES) return { bytes, cost: costApart };
    if (length > PAGE_BYTES || costApart >= span.size || this.listed + count > MOST_LISTED)
      return { bytes, cost: span.size };
    // As chunks, short runs such as a time's are read without the rest of each record.
    this.listed += count;
    const table = new ChunkTable();
    for (let run = 0; run < count; run++) table.add(run, run * step, length);
    const layout = {
      name: `"${name}" in ${span.path}`,
      sizes,
      dtype: "uint8",
      chunkSizes: [1, length],
      codecs: [],
    } as const;
    return { bytes: fromChunks(span.packedBytes(), table, layout), cost: costApart };
  }
}
