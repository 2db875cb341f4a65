import type { Format } from "../format.ts";

export const zarr: Format = {
  extensions: [".zarr"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
