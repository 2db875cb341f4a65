import type { Format } from "../format.ts";
import { filesOfSet, readTiff } from "./read.ts";
import { isTiff } from "./signature.ts";

export const tiff: Format = {
  extensions: [".tif", ".tiff", ".btf", ".lsm", ".stk"],
  recognizes: isTiff,
  readOptions: ["raw"],
  shards: filesOfSet,
  read: readTiff,
};
