import type { Format } from "../format.ts";
import { externalFilesOf, readOnnx } from "./read.ts";

export const onnx: Format = {
  extensions: [".onnx", ".pb"],
  shards: externalFilesOf,
  read: readOnnx,
};
