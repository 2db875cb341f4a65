import { startsWith, type Format } from "../format.ts";
import { otherShardsOf, readGguf } from "./read.ts";

export const gguf: Format = {
  extensions: [".gguf"],
  mediaType: { name: "application/x-gguf", description: "GGUF model", magic: "GGUF" },
  // The version follows, which is small in either byte order. A table's first word may be "GGUF" too.
  recognizes: (head) => startsWith(head, "GGUF") && head[5] === 0 && head[6] === 0,
  readOptions: ["oneShard"],
  shards: otherShardsOf,
  read: readGguf,
};
