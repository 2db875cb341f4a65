// The footer: the schema, and where each row group keeps each column. The ids are those of Apache's parquet.thrift.
import { within } from "../format.ts";
import type { Source } from "../io/source.ts";
import { SCHEMA_ELEMENT, leavesIn, type Leaf } from "./schema.ts";
import { Fields, Struct, type StructOf } from "./thrift.ts";

const LONGEST_FOOTER = 500e6;

export const DECRYPT =
  "read it with pyarrow.parquet.read_table(FILE, decryption_properties=...), and write it again with write_table";

const FILE = new Fields({ schema: [2], row_groups: [4], key_value_metadata: [5] });
const KEY_VALUE = new Fields({ key: [1], value: [2] });
const ROW_GROUP = new Fields({ columns: [1], num_rows: [3] });
const COLUMN_CHUNK = new Fields({
  file_path: [1],
  crypto_metadata: [8],
  type: [3, 1],
  codec: [3, 4],
  num_values: [3, 5],
  total_uncompressed_size: [3, 6],
  total_compressed_size: [3, 7],
  data_page_offset: [3, 9],
  dictionary_page_offset: [3, 11],
  null_count: [3, 12, 3],
  max_value: [3, 12, 5],
  min_value: [3, 12, 6],
});

export interface RowGroup {
  readonly rows: number;
  /** One for each leaf. */
  readonly chunks: readonly StructOf<typeof COLUMN_CHUNK>[];
}

export interface Footer {
  readonly leaves: readonly Leaf[];
  /** Without any that have no rows. */
  readonly groups: readonly RowGroup[];
  readonly rows: number;
  readonly metadata: ReadonlyMap<string, Buffer>;
}

function bytesOfFooter(source: Source): Buffer {
  if (!/^PAR[1E]/.test(source.head(4).toString("latin1")))
    throw new Error("it does not start as a Parquet file does");
  source.checkHas(0, 12, "the footer");
  const end = source.readBytes(source.size - 8, 8, "the footer");
  const [length, mark] = [end.readUInt32LE(), end.toString("latin1", 4)];
  if (mark === "PARE") throw new Error(`it is encrypted; ${DECRYPT}`);
  if (mark !== "PAR1")
    throw new Error("it has no footer, so it is cut short, or its writer has not closed it");
  if (length > source.size - 12) throw new Error("its footer claims more bytes than the file has");
  if (length > LONGEST_FOOTER)
    throw new Error("its footer is over the limit of 500 MB; write it with fewer row groups");
  return source.readBytes(source.size - 8 - length, length, "the footer");
}

export function readFooter(source: Source): Footer {
  const bytes = bytesOfFooter(source);
  return within("footer", () => {
    const [file] = Struct.read(bytes, FILE);
    const leaves = leavesIn(file.list("schema", SCHEMA_ELEMENT));
    if (!file.has("row_groups")) throw new Error("the row groups are missing");
    const groups = file.list("row_groups", ROW_GROUP).flatMap((group) => {
      const [rows, chunks] = [group.count("num_rows"), group.list("columns", COLUMN_CHUNK)];
      if (rows === 0) return [];
      if (chunks.length !== leaves.length)
        throw new Error(`a row group has ${chunks.length} columns, but the schema has ${leaves.length}`);
      if (chunks.some((chunk) => chunk.text("file_path")))
        throw new Error(
          "the columns are said to lie in other files, so it is a data set's summary; open one of those",
        );
      return { rows, chunks };
    });
    const pairs = file.list("key_value_metadata", KEY_VALUE);
    return {
      leaves,
      groups,
      rows: groups.reduce((sum, { rows }) => sum + rows, 0),
      metadata: new Map(
        pairs.map((pair) => [pair.text("key") ?? "", pair.bytes("value") ?? Buffer.alloc(0)]),
      ),
    };
  });
}
