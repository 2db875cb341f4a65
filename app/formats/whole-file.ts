// Reads all that a file holds, and not just the value that it loads as.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { distributed } from "./distributed/format.ts";
import { type Extras, withExtras } from "./extras.ts";
import { checkedOptions, onFile, readFile } from "./file-call.ts";
import { setOfShard } from "./folder/lone-shard.ts";
import { type FolderContents, readFolder } from "./folder/read.ts";
import { isPlainFolder, isZarrFile } from "./folders.ts";
import { type Format, NoTensorError, type Options } from "./format.ts";
import { ALL_READ_OPTIONS, formatToRead, indexed, unindexed } from "./formats.ts";
import { withOpenFile } from "./io/open-file.ts";
import { warn } from "./io/progress.ts";
import type { Source } from "./io/source.ts";
import { pt2 } from "./pt2/format.ts";
import { pytorch } from "./pytorch/format.ts";

export interface WholeFile {
  /** Absolute, and followed by the paths of its shards. None for a folder. */
  readonly paths: readonly string[];
  /** That of a model's weights. For a tree of files, one that is named after theirs. */
  readonly format: Pick<Format, "extensions">;
  /** Whether PyTorch's own format holds the tensors, in this file or in its shards. */
  readonly isPyTorch: boolean;
  readonly value: unknown;
  readonly extras: Extras;
  /** Reads those that take a pass of their own. */
  readonly lateExtras?: () => Extras;
  /** For a folder that was read file by file. */
  readonly folder?: FolderContents;
}

export function warnIfShard(path: string): void {
  const set = setOfShard(path);
  if (set)
    warn(`${basename(path)} is shard ${set.ordinal} of ${set.count}. For the whole set, open ${set.path}`);
}

/** Undefined for a folder that is read file by file. */
export function formatAt(path: string): Format | undefined {
  return onFile("load", "read", path, isPlainFolder) ? undefined : readFile(path, formatToRead);
}

/** The options that a file takes. A folder hands each to those of its files that take it. */
export function readOptionsOf(path: string): readonly string[] {
  const format = formatAt(path);
  return format ? (format.readOptions ?? []) : ALL_READ_OPTIONS;
}

const holdsPyTorch = (format: Format, shards: readonly string[]): boolean =>
  [pytorch, distributed, pt2].includes(format) ||
  ([indexed, unindexed].includes(format) &&
    shards.some((shard) => withOpenFile(shard, formatToRead) === pytorch));

function readWholeFolder(path: string, options: Options): WholeFile {
  const [folder, extras] = withExtras(() => readFolder(path, options));
  const { value, weights, formats, lateExtras } = folder;
  const kinds = new Set(formats.map(({ extensions }) => extensions[0]));
  const format = weights?.format ?? { extensions: [`a folder of ${[...kinds].sort().join(", ")}`] };
  const isPyTorch = !!weights && holdsPyTorch(weights.format, weights.parts);
  return { paths: [], format, isPyTorch, value, extras, lateExtras, folder };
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

/**
 * With `needsTensor`, it fails where `load` does. Without, an array of dates or a table of words will do. With
 * `offersSet`, the caller tells the user that a file is a lone shard.
 */
export function readWholeFile(
  path: string,
  options: Options,
  { needsTensor, offersSet }: { needsTensor: boolean; offersSet?: true },
): WholeFile {
  const folder = onFile(
    "load",
    "read",
    path,
    (absolute) => isPlainFolder(absolute) && readWholeFolder(absolute, options),
  );
  if (folder) return folder;
  return readFile(path, (source) => {
    const format = formatToRead(source);
    const [value, extras] = readAny(format, source, checkedOptions(options, format.readOptions), needsTensor);
    if (isZarrFile(source.path)) return { paths: [], format, isPyTorch: false, value, extras };
    if (!offersSet) warnIfShard(source.path);
    const shards = (format.shards?.(source) ?? []).filter((shard) => existsSync(shard));
    const { readExtras } = format;
    const lateExtras =
      readExtras && (() => readFile(source.path, (again) => readExtras(again, options, value)));
    const isPyTorch = holdsPyTorch(format, shards);
    return { paths: [source.path, ...shards], format, isPyTorch, value, extras, lateExtras };
  });
}

/** The file with the extras that its format reads apart. */
export function withLateExtras(file: WholeFile): WholeFile {
  return file.lateExtras ? { ...file, extras: [...file.extras, ...file.lateExtras()] } : file;
}
