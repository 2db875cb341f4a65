import type { Format } from "../format.ts";

export const wav: Format = {
  extensions: [".wav"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
