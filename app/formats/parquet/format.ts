import type { Format } from "../format.ts";

export const parquet: Format = {
  extensions: [".parquet"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
