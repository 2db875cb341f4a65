// Folders that open as one thing. This imports no format, so that the window's file list can ask too.
import { createReadStream, readdirSync, readFileSync, statSync, type Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { buffer } from "node:stream/consumers";

/** The files that make a folder a Zarr array or group. */
export const ZARR_METADATA = ["zarr.json", ".zarray", ".zgroup", ".zmetadata"];
/** Those by which one can be opened. */
export const ZARR_FILES = [...ZARR_METADATA, ".zattrs"];
/** The file that makes a folder a checkpoint of torch.distributed. */
export const DISTRIBUTED_METADATA = ".metadata";
/** One that was written without collectives has a file for each rank instead. */
const CHECKPOINT_FILES = [DISTRIBUTED_METADATA, "__0.metadata"];

const PICKLE_START = 0x80;

export const isZarrFile = (path: string): boolean => ZARR_FILES.includes(basename(path));

const isMetadata = (path: string): boolean => isZarrFile(path) || CHECKPOINT_FILES.includes(basename(path));

function filesStandingFor(path: string, status: Stats | undefined): string[] {
  if (!status) return /\.safetensors$/i.test(path) ? [`${path}.index.json`] : [];
  return status.isDirectory() ? [...ZARR_METADATA, ...CHECKPOINT_FILES].map((name) => join(path, name)) : [];
}

/** The metadata file of such a folder, the index of a file that was saved in shards, and any other path as it is. */
export function fileFor(path: string): string {
  const statusOf = (each: string): Stats | undefined => statSync(each, { throwIfNoEntry: false });
  return filesStandingFor(path, statusOf(path)).find((file) => statusOf(file)?.isFile()) ?? path;
}

/** Whether it is such a folder. Other programs have a .metadata too, as Flutter does in each project. */
export async function isDataFolder(path: string): Promise<boolean> {
  const has = async (name: string): Promise<boolean> => {
    const file = join(path, name);
    if (!(await stat(file)).isFile()) return false;
    return isZarrFile(name) || (await buffer(createReadStream(file, { end: 0 })))[0] === PICKLE_START;
  };
  const answers = [...ZARR_METADATA, ...CHECKPOINT_FILES].map((name) => has(name).catch(() => false));
  return (await Promise.all(answers)).includes(true);
}

/** The folder of such a metadata file, and any other path as it is. */
export async function folderFor(path: string): Promise<string> {
  return isMetadata(path) && (await isDataFolder(dirname(path))) ? dirname(path) : path;
}

/** Whether a folder with these names in it is such a folder. */
export const isStoreAmong = (names: readonly string[]): boolean =>
  names.some((name) => ZARR_METADATA.includes(name)) ||
  (names.some((name) => CHECKPOINT_FILES.includes(name)) && names.some((name) => name.endsWith(".distcp")));

/** Hugging Face's cache keeps the files of `MODEL/snapshots/REVISION/` in `MODEL/blobs/`. It takes a real path. */
export function blobsFor(folder: string): string[] {
  const end = join(folder, sep).lastIndexOf(`${sep}snapshots${sep}`);
  return end < 0 ? [] : [join(folder.slice(0, end), "blobs")];
}

/** For a model in Hugging Face's cache, the snapshot of its main revision or its only one. Any other path stays as it is. */
export function snapshotFor(path: string): string {
  if (!basename(path).startsWith("models--")) return path;
  try {
    const revisions = readdirSync(join(path, "snapshots"));
    const main = revisions.length === 1 ? revisions[0] : readFileSync(join(path, "refs/main"), "utf8").trim();
    return revisions.includes(main) ? join(path, "snapshots", main) : path;
  } catch {
    // It is then a folder like any other.
    return path;
  }
}

/** Whether it is any other folder, which is read file by file. */
export const isPlainFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() === true && fileFor(path) === path;

/** Whether it is a folder or a folder's metadata file, whose bytes say nothing of the data. */
export const standsForFolder = (path: string): boolean => isMetadata(fileFor(path)) || isPlainFolder(path);
