import type { Format } from "../format.ts";

export const gguf: Format = {
  extensions: [".gguf"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
