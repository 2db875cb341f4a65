import type { Format } from "../format.ts";
import { firstEntryName } from "../zip/archive.ts";
import { kerasShards, readKeras } from "./read.ts";

/** The names in Keras's index of shards are paths in HDF5. */
const INDEX = /^\s*\{[^]*"weight_map":\s*\{\s*"\/[^"]*vars"/;

export const keras: Format = {
  extensions: [".keras"],
  mediaType: { name: "application/x-keras", description: "Keras model" },
  recognizes: (head) =>
    (firstEntryName(head) === "metadata.json" && head.includes('"keras_version"')) ||
    INDEX.test(head.toString()),
  shards: kerasShards,
  read: readKeras,
};
