// Folders that open as one thing. This imports no format, so that the window's file list can ask too.
import { statSync } from "node:fs";
import { join } from "node:path";

/** The files that make a folder a Zarr array or group. */
export const ZARR_METADATA = ["zarr.json", ".zarray", ".zgroup"];
/** The file that makes a folder a checkpoint of torch.distributed. */
export const DISTRIBUTED_METADATA = ".metadata";

/** The metadata file of such a folder, and any other path as it is. */
export function fileFor(path: string): string {
  const statusOf = (each: string) => statSync(each, { throwIfNoEntry: false });
  if (!statusOf(path)?.isDirectory()) return path;
  const files = [...ZARR_METADATA, DISTRIBUTED_METADATA].map((name) => join(path, name));
  return files.find((file) => statusOf(file)?.isFile()) ?? path;
}
