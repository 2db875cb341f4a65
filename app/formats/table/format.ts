import { extname } from "node:path";
import type { PublicTensor } from "../../torch/methods.ts";
import { withEagerAllowance } from "../encoded/lazy.ts";
import { checkedOptions, onFile } from "../file-call.ts";
import type { Format } from "../format.ts";
import { withOpenFile } from "../io/open-file.ts";
import type { Source } from "../io/source.ts";
import { parquet } from "../parquet/format.ts";
import { readLeftOut } from "./left-out.ts";
import { READ_OPTIONS, type TableOptions } from "./options.ts";
import { readColumns, readMatrix } from "./read.ts";
import { writeTable } from "./write.ts";

export const table: Format = {
  extensions: [".csv", ".tsv", ".txt"],
  readOptions: READ_OPTIONS,
  writeOptions: ["columns", "units"],
  holdsOnly: "columns",
  isCopied: true,
  read: readMatrix,
  readOther: readColumns,
  readExtras: readLeftOut,
  write: writeTable,
};

interface ParquetOptions {
  /** The names of the columns to read, by default all. */
  readonly columns?: readonly string[];
  /** Whether 64-bit integers with nulls among them may be rounded to float64. */
  readonly roundIntegers?: boolean;
}

function readAnyTable(source: Source, options: unknown): object {
  const isParquet =
    parquet.recognizes(source.head(4), source) ||
    parquet.extensions.includes(extname(source.path).toLowerCase());
  if (!isParquet) return readColumns(source, checkedOptions(options, READ_OPTIONS));
  return withEagerAllowance(() => parquet.readInFull(source, checkedOptions(options, parquet.readOptions)));
}

/**
 * Reads every column of a table by name: numbers as a float64 tensor, and text as an array of strings.
 * [Read and write tables](../../guides/tables.md) gives the rules and the options. The columns of a
 * [Parquet](../formats/parquet.md) file keep their own types.
 */
export function readTable(
  path: string | URL,
  options?: TableOptions | ParquetOptions,
): Record<string, PublicTensor | string[]>;
export function readTable(path: string | URL, options: unknown = {}): object {
  return onFile("readTable", "read", path, (absolute) =>
    withOpenFile(absolute, (source) => readAnyTable(source, options)),
  );
}
