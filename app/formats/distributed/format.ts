import type { Format } from "../format.ts";

export const distributed: Format = {
  extensions: [".distcp"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
