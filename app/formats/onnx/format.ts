import type { Format } from "../format.ts";

export const onnx: Format = {
  extensions: [".onnx", ".pb"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
