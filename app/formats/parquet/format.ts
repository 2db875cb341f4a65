import type { Format } from "../format.ts";
import { readParquet, readParquetInFull } from "./read.ts";

/** The second is for a file whose footer is encrypted. */
const MARKS = ["PAR1", "PARE"];

export const parquet = {
  extensions: [".parquet", ".parq", ".pq"],
  mediaType: { name: "application/vnd.apache.parquet" },
  // A table of text may start with the same letters, but does not end with them too.
  recognizes: (head, source): boolean =>
    MARKS.includes(head.toString("latin1", 0, 4)) &&
    source.size >= 12 &&
    MARKS.includes(source.readBytes(source.size - 4, 4, "the end").toString("latin1")),
  readOptions: ["columns", "inFull", "roundIntegers"],
  read: readParquet,
  readInFull: readParquetInFull,
} satisfies Format;
