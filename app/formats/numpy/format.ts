import type { Format } from "../format.ts";
import { firstEntryName } from "../zip/archive.ts";
import { readArrays, readNpy, writeNpy } from "./npy.ts";
import { readNpz, writeNpz } from "./npz.ts";
import { MAGIC, isNpy } from "./signature.ts";

export const npy: Format = {
  extensions: [".npy"],
  mediaType: { name: "application/x-numpy-array", description: "NumPy array", magic: MAGIC },
  recognizes: isNpy,
  holdsOnly: "one array",
  readOptions: ["dtype"],
  read: readNpy,
  readOther: readArrays,
  write: writeNpy,
};

export const npz: Format = {
  extensions: [".npz"],
  mediaType: { name: "application/x-numpy-archive", description: "NumPy archive" },
  recognizes: (head) => firstEntryName(head)?.endsWith(".npy") === true,
  readOptions: ["dtype"],
  read: readNpz,
  write: writeNpz,
};
