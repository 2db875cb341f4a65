import type { Format } from "../format.ts";

export const netcdf: Format = {
  extensions: [".nc"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
