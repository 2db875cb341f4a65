import type { Format } from "../format.ts";

export const keras: Format = {
  extensions: [".keras"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
