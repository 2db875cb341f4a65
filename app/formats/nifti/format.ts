import type { Format } from "../format.ts";
import { otherOfPair, packedExtras, readNifti } from "./read.ts";
import { isNifti } from "./signature.ts";

export const nifti: Format = {
  extensions: [".nii", ".nii.gz", ".hdr", ".img"],
  recognizes: isNifti,
  shards: otherOfPair,
  read: readNifti,
  readExtras: packedExtras,
};
