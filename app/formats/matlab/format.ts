import type { Format } from "../format.ts";

export const matlab: Format = {
  extensions: [".mat"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
