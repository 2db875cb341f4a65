import type { PublicTensor } from "../../torch/methods.ts";
import { checkedOptions, onFile } from "../file-call.ts";
import type { Format } from "../format.ts";
import { withOpenFile } from "../io/open-file.ts";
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

/**
 * Reads every column of a table by name: numbers as a float64 tensor, and text as an array of strings.
 * [Read and write tables](../../guides/tables.md) gives the rules and the options.
 */
export function readTable(
  path: string | URL,
  options?: TableOptions,
): Record<string, PublicTensor | string[]>;
export function readTable(path: string | URL, options: TableOptions = {}): Record<string, unknown> {
  return onFile("readTable", "read", path, (absolute) =>
    withOpenFile(absolute, (source) => readColumns(source, checkedOptions(options, READ_OPTIONS))),
  );
}
