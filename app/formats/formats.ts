// Every format, and which of them a file has.
import { basename, extname } from "node:path";
import { startsWith, type Format } from "./format.ts";
import { gguf } from "./gguf/format.ts";
import { onnx } from "./onnx/format.ts";
import { zarr } from "./zarr/format.ts";
import { distributed } from "./distributed/format.ts";
import { pt2 } from "./pt2/format.ts";
import { keras } from "./keras/format.ts";
import { netcdf } from "./netcdf/format.ts";
import { matlab } from "./matlab/format.ts";
import { tiff } from "./tiff/format.ts";
import { nifti } from "./nifti/format.ts";
import { pickle } from "./pickle/format.ts";
import { parquet } from "./parquet/format.ts";
import { wav } from "./wav/format.ts";
import { hdf5 } from "./hdf5/format.ts";
import { jpeg, png } from "./image/format.ts";
import type { Source } from "./io/source.ts";
import { npy, npz } from "./numpy/format.ts";
import { pytorch } from "./pytorch/format.ts";
import { safetensors } from "./safetensors/format.ts";
import { shardedSet, unindexedSet } from "./shards.ts";
import { table } from "./table/format.ts";
import { torch7 } from "./torch7/format.ts";

const SINGLE_FILES: readonly Format[] = [
  npy,
  npz,
  safetensors,
  pt2,
  distributed,
  pytorch,
  pickle,
  gguf,
  onnx,
  keras,
  torch7,
  table,
  parquet,
  zarr,
  hdf5,
  netcdf,
  matlab,
  tiff,
  nifti,
  wav,
  png,
  jpeg,
];

const readShard = (shard: Source): unknown => formatToRead(shard, SINGLE_FILES).read(shard, {});

export const indexed = shardedSet(readShard);
/** No file is taken for this by itself, since a lone shard opens alone. */
export const unindexed = unindexedSet(readShard);

export const FORMATS = [...SINGLE_FILES, indexed];

export const ALL_READ_OPTIONS = FORMATS.flatMap(({ readOptions = [] }) => readOptions);

/** What people find under a tensor file's name, by how it starts. */
const IMPOSTORS = new Map([
  ["version https://git-lfs", 'it is a Git LFS pointer, and not the data; run "git lfs pull"'],
  ["<!DOCTYPE html", "it is a web page, so its download probably failed"],
  ["<!doctype html", "it is a web page, so its download probably failed"],
  ["\x1f\x8b", "it is compressed with gzip; unpack it first"],
]);

export function extensionOf(path: string): string {
  return extname(path).toLowerCase();
}

function named(path: string, among: readonly Format[]): Format | undefined {
  return among.find(({ extensions }) =>
    extensions.some((extension) => basename(path).toLowerCase().endsWith(extension)),
  );
}

/** By its name alone. A table's name may be that of any text. */
export function isNamedAsBinary(path: string): boolean {
  return (named(path, SINGLE_FILES) ?? table) !== table;
}

export const isNamedAsIndex = (path: string): boolean => named(path, FORMATS) === indexed;

export const isNamedAsData = (path: string): boolean => isNamedAsBinary(path) || /\.[ct]sv$/i.test(path);

const LONGEST_FIRST = SINGLE_FILES.flatMap(({ extensions }) => extensions).sort(
  (a, b) => b.length - a.length,
);

/** Only a format's extension is taken off, and never the whole name. */
export function withoutExtension(name: string): string {
  const lower = name.toLowerCase();
  return name.slice(0, -(LONGEST_FIRST.find((each) => lower.endsWith(each))?.length ?? -Infinity)) || name;
}

function extensionsOf(formats: readonly Format[]): string {
  return formats.flatMap(({ extensions }) => extensions).join(", ");
}

/**
 * A signature counts for more than an extension, since names like model.pth.tar and weights.bin say little.
 */
export function formatToRead(source: Source, among: readonly Format[] = FORMATS): Format {
  const byName = among.find(({ fileNames }) => fileNames?.includes(basename(source.path)));
  if (byName) return byName;
  if (source.size === 0) throw new Error("it is empty");
  const head = source.head(512);
  const recognized = among.find(({ recognizes }) => recognizes?.(head, source));
  if (recognized) return recognized;
  for (const [start, reason] of IMPOSTORS) if (startsWith(head, start)) throw new Error(reason);
  const format = named(source.path, among);
  if (format) return format;
  throw new Error(`its contents are not recognised, and its extension is not one of ${extensionsOf(among)}`);
}

const canWrite = ({ write, writeAt }: Format): boolean => !!(write ?? writeAt);

export function formatToWrite(path: string): Format {
  const format = named(path, FORMATS);
  if (format && canWrite(format)) return format;
  throw new Error(`its extension is not one of ${extensionsOf(FORMATS.filter(canWrite))}`);
}
