// Reads all that a file holds, and not just the value that it loads as.
import { existsSync } from "node:fs";
import { distributed } from "./distributed/format.ts";
import { type Extras, withExtras } from "./extras.ts";
import { checkedOptions, readFile } from "./file-call.ts";
import { isZarrFile } from "./folders.ts";
import { type Format, NoTensorError, type Options } from "./format.ts";
import { formatToRead, isNamedAsIndex } from "./formats.ts";
import { withOpenFile } from "./io/open-file.ts";
import type { Source } from "./io/source.ts";
import { pt2 } from "./pt2/format.ts";
import { pytorch } from "./pytorch/format.ts";

export interface WholeFile {
  /** Absolute, and followed by the paths of its shards. None for a Zarr folder, whose files are not listed. */
  readonly paths: readonly string[];
  readonly format: Format;
  /** Whether PyTorch's own format holds the tensors, in this file or in its shards. */
  readonly isPyTorch: boolean;
  readonly value: unknown;
  readonly extras: Extras;
}

function readAny(format: Format, source: Source, options: Options, needsTensor: boolean): [unknown, Extras] {
  try {
    return withExtras(() => format.read(source, options));
  } catch (error) {
    const { readOther } = format;
    if (needsTensor || !readOther || !(error instanceof NoTensorError)) throw error;
    return withExtras(() => readOther(source, options));
  }
}

/** With `needsTensor`, it fails where `load` does. Without, an array of dates or a table of words will do. */
export function readWholeFile(
  path: string,
  options: Options,
  { needsTensor }: { needsTensor: boolean },
): WholeFile {
  return readFile(path, (source) => {
    const format = formatToRead(source);
    const [value, extras] = readAny(format, source, checkedOptions(options, format.readOptions), needsTensor);
    if (isZarrFile(source.path)) return { paths: [], format, isPyTorch: false, value, extras };
    const shards = (format.shards?.(source) ?? []).filter((shard) => existsSync(shard));
    const isPyTorch =
      [pytorch, distributed, pt2].includes(format) ||
      (isNamedAsIndex(source.path) && shards.some((shard) => withOpenFile(shard, formatToRead) === pytorch));
    return { paths: [source.path, ...shards], format, isPyTorch, value, extras };
  });
}

/** The file with the extras that its format reads apart. */
export function withLateExtras(file: WholeFile, options: Options): WholeFile {
  const { readExtras } = file.format;
  if (!readExtras) return file;
  const extras = readFile(file.paths[0], (source) => readExtras(source, options, file.value));
  return { ...file, extras: [...file.extras, ...extras] };
}
