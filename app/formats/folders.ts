// Folders that open as one thing. This imports no format, so that the window's file list can ask too.
import { createReadStream, statSync, type Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";

/** The files that make a folder a Zarr array or group. */
export const ZARR_METADATA = ["zarr.json", ".zarray", ".zgroup", ".zmetadata"];
/** Those by which one can be opened. */
export const ZARR_FILES = [...ZARR_METADATA, ".zattrs"];
/** The file that makes a folder a checkpoint of torch.distributed. */
export const DISTRIBUTED_METADATA = ".metadata";

const PICKLE_START = 0x80;

export const isZarrFile = (path: string): boolean => ZARR_FILES.includes(basename(path));

const isMetadata = (path: string): boolean => isZarrFile(path) || basename(path) === DISTRIBUTED_METADATA;

/** The metadata file of such a folder, and any other path as it is. */
export function fileFor(path: string): string {
  const statusOf = (each: string): Stats | undefined => statSync(each, { throwIfNoEntry: false });
  if (!statusOf(path)?.isDirectory()) return path;
  const files = [...ZARR_METADATA, DISTRIBUTED_METADATA].map((name) => join(path, name));
  return files.find((file) => statusOf(file)?.isFile()) ?? path;
}

/** Whether it is such a folder. Other programs have a .metadata too, as Flutter does in each project. */
export async function isDataFolder(path: string): Promise<boolean> {
  const has = async (name: string): Promise<boolean> =>
    (await stat(join(path, name)).catch(() => undefined))?.isFile() === true;
  if ((await Promise.all(ZARR_METADATA.map(has))).includes(true)) return true;
  if (!(await has(DISTRIBUTED_METADATA))) return false;
  const first = createReadStream(join(path, DISTRIBUTED_METADATA), { end: 0 });
  return (await buffer(first).catch(() => undefined))?.[0] === PICKLE_START;
}

/** The folder of such a metadata file, and any other path as it is. */
export async function folderFor(path: string): Promise<string> {
  return isMetadata(path) && (await isDataFolder(dirname(path))) ? dirname(path) : path;
}

/** Whether it is such a folder or its metadata file, whose bytes say nothing of the data. */
export const standsForFolder = (path: string): boolean => isMetadata(fileFor(path));
