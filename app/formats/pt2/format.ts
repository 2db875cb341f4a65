import type { Format } from "../format.ts";

export const pt2: Format = {
  extensions: [".pt2"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
