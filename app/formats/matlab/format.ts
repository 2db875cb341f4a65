import { startsWith, type Format } from "../format.ts";
import { readMatlab } from "./read.ts";
import { byteOrderOf } from "./signature.ts";

/** Versions 4 and 5, which `save` also calls -v6 and -v7. Version 7.3 is HDF5, and is read as that. */
export const matlab: Format = {
  extensions: [".mat"],
  recognizes: (head) => startsWith(head, "MATLAB") && byteOrderOf(head) !== undefined,
  read: readMatlab,
};
