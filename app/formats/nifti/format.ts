import type { Format } from "../format.ts";

export const nifti: Format = {
  extensions: [".nii", ".nii.gz"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
