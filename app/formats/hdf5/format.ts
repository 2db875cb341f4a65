import { startsWith, type Format } from "../format.ts";
import { linkedPaths, readHdf5, readHdf5InFull } from "./read.ts";
import { SIGNATURE, isMatlab } from "./signature.ts";

export const hdf5: Format = {
  extensions: [".h5", ".hdf5"],
  mediaType: { name: "application/x-hdf" },
  recognizes: (head) => startsWith(head, SIGNATURE) || isMatlab(head),
  readOptions: ["raw"],
  shards: linkedPaths,
  read: readHdf5,
  readInFull: readHdf5InFull,
};
