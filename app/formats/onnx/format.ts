import type { Format } from "../format.ts";
import { externalFilesOf, readOnnx } from "./read.ts";

export const onnx: Format = {
  extensions: [".onnx", ".pb"],
  mediaType: { name: "application/x-onnx", description: "ONNX model" },
  shards: externalFilesOf,
  read: readOnnx,
};
