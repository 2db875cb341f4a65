// One leaf with its chunks in all the row groups. native/encoded/parquet/ decodes it, and explains entries and levels.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { encodedTensor } from "../../torch/encoded.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { constant, enumeration, faultOf } from "../../torch/native/addon.ts";
import { entry, type HostArray } from "../../torch/native/entry.ts";
import { amax } from "../../torch/operations/extremes.ts";
import { allocate, viewOf, type Tensor } from "../../torch/tensor.ts";
import { joined } from "../encoded/joined.ts";
import { lazyTensor, nameArgument } from "../encoded/lazy.ts";
import type { Source } from "../io/source.ts";
import { asBytes, type StoredForm } from "../members.ts";
import { DECRYPT, type Footer, type RowGroup } from "./footer.ts";
import type { Leaf } from "./schema.ts";
import { physicalTypeOf } from "./types.ts";

const columnRoutine = entry(
  "encodeParquetColumn",
  `int target, int count, Tensor bytes, Tensor chunks, int[] leaf, Tensor name, int[] sizes, int meaning,
  ScalarType dtype, int scale, bool mayRound, int nullLevel`,
);
const textsRoutine = entry(
  "readParquetTexts",
  "Tensor! output, Tensor bytes, Tensor chunks, int[] leaf, Tensor name",
);
const MEANINGS = enumeration("parquet", [
  "plain",
  "signed",
  "unsigned",
  "length",
  "definition",
  "repetition",
]);

/** In the order of their numbers, each with its `Codec`. */
const COMPRESSIONS: readonly (readonly [name: string, codec?: string])[] = [
  ["uncompressed"],
  ["snappy", "snappy"],
  ["gzip", "gzip"],
  ["LZO"],
  ["Brotli"],
  ["lz4", "lz4Hadoop"],
  ["zstd", "zstd"],
  ["lz4_raw", "lz4Raw"],
];

/** How many elements stand for a column that is too large to be looked through as its file opens. */
const SAMPLE_ELEMENTS = 4096;
/** In a file of more column chunks, to decode the small columns would slow its opening. */
const MOST_EAGER_CHUNKS = 10_000;

export interface Decoding {
  readonly meaning: keyof typeof MEANINGS;
  readonly dtype: DType;
  /** The size of the lists at each depth, for an array with a row for each of the table's. Otherwise it has the entries. */
  readonly sizes?: Sizes;
  readonly scale?: number;
  /** Whether an integer may be rounded to float64, or hashed into an int64 that cannot hold it. */
  readonly mayRound?: boolean;
  /** In a type with no NaN, an entry with no value is 0 if its definition level is lower, and otherwise an error. */
  readonly nullLevel?: number;
}

type Chunk = RowGroup["chunks"][number];

/** Some writers give 0 for the place of a dictionary that is not there. */
const startOf = (chunk: Chunk): number =>
  Math.min(
    chunk.count("data_page_offset"),
    Math.max(chunk.number("dictionary_page_offset") ?? 0, 0) || Infinity,
  );

export class Column {
  readonly name: string;
  readonly chunks: readonly Chunk[];
  #table: Tensor | undefined;

  constructor(
    private readonly source: Source,
    readonly footer: Footer,
    readonly leaf: Leaf,
    index: number,
  ) {
    this.name = leaf.path.join(".");
    this.chunks = footer.groups.map(({ chunks }) => chunks[index]);
  }

  sumOf(field: "num_values" | "total_compressed_size" | "total_uncompressed_size"): number {
    return this.chunks.reduce((sum, chunk) => sum + chunk.count(field), 0);
  }

  get compression(): string {
    return [...new Set(this.chunks.map((chunk) => COMPRESSIONS.at(chunk.count("codec"))?.[0]))].join(" and ");
  }

  /** It throws if the footer contradicts itself. */
  whyUnreadable(): string | undefined {
    for (const [group, chunk] of this.chunks.entries()) {
      if (chunk.has("crypto_metadata")) return `it is encrypted; ${DECRYPT}`;
      const [entries, { rows }] = [chunk.count("num_values"), this.footer.groups[group]];
      if (chunk.count("type") !== this.leaf.element.count("type"))
        throw new Error("the footer gives it two types");
      if (this.leaf.itemLevels.length > 0 ? entries < rows : entries !== rows)
        throw new Error(`row group ${group} has ${rows} rows, but ${entries} values`);
      const number = chunk.count("codec");
      const [name, codec] = COMPRESSIONS.at(number) ?? [`codec ${number}`];
      if (number > 0 && !codec)
        return (
          `it is compressed with ${name}, which Kindling does not decode; write it again with ` +
          'pyarrow.parquet.write_table(pyarrow.parquet.read_table(FILE), NEW, compression="zstd")'
        );
    }
    return undefined;
  }

  /** Decoded on demand, or at once if it is small. In a large file, even a small column lies all over it. */
  read(decoding: Decoding): Tensor {
    const isScattered =
      this.source.isMapped || this.footer.leaves.length * this.chunks.length > MOST_EAGER_CHUNKS;
    return this.#tensor(decoding, isScattered ? encodedTensor : lazyTensor);
  }

  /** Decoded on demand, however small. */
  view(decoding: Decoding): Tensor {
    return this.#tensor(decoding, encodedTensor);
  }

  /** Whether all the column, or its start, can be decoded so. Damage is left for whoever reads it to find. */
  suits(decoding: Decoding, isWhole: boolean): boolean {
    const elements = this.view(decoding);
    const count = Math.min(elements.numel(), isWhole ? Infinity : SAMPLE_ELEMENTS);
    try {
      if (count > 0) amax(asBytes(viewOf(elements, [count], [1])));
      return true;
    } catch (error) {
      if (faultOf(error) !== "file") throw error;
      return !(error as Error).message.endsWith("{ inFull: true }");
    }
  }

  /** Its byte arrays end to end, which take `size` bytes. */
  readBytes(size: number): Tensor {
    const bytes = allocate([size], "uint8", "cpu");
    textsRoutine(bytes, ...this.#description());
    return bytes;
  }

  /** Its pages as they lie in the file. Undefined if the footer does not tell where that is. */
  storedForm(type: string): StoredForm | undefined {
    if (this.chunks.some((chunk) => !chunk.has("data_page_offset"))) return undefined;
    let size = 0;
    const parts = this.chunks.map((chunk) => {
      const { size: length } = this.source;
      const start = Math.min(startOf(chunk), length);
      const bytes = this.source.part(
        start,
        Math.min(chunk.count("total_compressed_size"), length - start),
        "a column",
      );
      return { tensor: bytes.packedBytes(), start: [(size += bytes.size) - bytes.size] };
    });
    const { valueLevel, itemLevels } = this.leaf;
    const levels = [...itemLevels, valueLevel].join(", ");
    return {
      type: `Parquet pages of ${type}, ${this.compression}, with the levels ${levels}`,
      isArray: true,
      bytes: joined([size], "uint8", parts),
    };
  }

  #tensor(decoding: Decoding, make: typeof lazyTensor): Tensor {
    const { meaning, dtype, sizes, scale = 0, mayRound = false, nullLevel = this.leaf.valueLevel } = decoding;
    const shape = sizes ? [this.footer.rows, ...sizes] : [this.sumOf("num_values")];
    return make(shape, dtype, (target) =>
      columnRoutine(
        target,
        elementCount(shape),
        ...this.#description(),
        sizes ?? [],
        MEANINGS[meaning],
        dtype,
        scale,
        mayRound,
        nullLevel,
      ),
    );
  }

  #description(): [bytes: Tensor, chunks: Tensor, leaf: number[], name: HostArray] {
    const { element, valueLevel, itemLevels } = this.leaf;
    this.#table ??= this.#tableOfChunks();
    const leaf = [element.count("type"), physicalTypeOf(element)[1], valueLevel, ...itemLevels];
    const name = nameArgument(`"${this.name}" in ${this.source.path}`);
    return [this.source.packedBytes(), this.#table, leaf, name];
  }

  #tableOfChunks(): Tensor {
    const table = new Float64Array(5 * this.chunks.length);
    this.chunks.forEach((chunk, group) => {
      const [, codec] = COMPRESSIONS[chunk.count("codec")];
      const sizes = [
        chunk.count("total_compressed_size"),
        chunk.count("num_values"),
        this.footer.groups[group].rows,
      ];
      table.set([startOf(chunk), ...sizes, codec ? constant(`codec.${codec}`) : -1], 5 * group);
    });
    return fromArray(table, "float64", [this.chunks.length, 5]);
  }
}
