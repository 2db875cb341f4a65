import type { Format } from "../format.ts";

export const tiff: Format = {
  extensions: [".tif", ".tiff"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
