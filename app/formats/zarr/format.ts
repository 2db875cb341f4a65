import { ZARR_FILES } from "../folders.ts";
import type { Format } from "../format.ts";
import { firstEntryName } from "../zip/archive.ts";
import { readAnyZarr, readZarr, zarrPaths } from "./read.ts";
import { writeZarr } from "./write.ts";

export const zarr: Format = {
  extensions: [".zarr"],
  fileNames: ZARR_FILES,
  recognizes(head, { path }) {
    const first = firstEntryName(head);
    if (first === undefined) return false;
    return /\.(zarr\.zip|ozx)$/i.test(path) || /\.zarr\//.test(first) || ZARR_FILES.includes(first);
  },
  writeOptions: ["chunks", "compressor", "shards", "zarrFormat"],
  shards: zarrPaths,
  read: readZarr,
  readOther: readAnyZarr,
  writeAt: writeZarr,
};
