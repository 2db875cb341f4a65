import { DISTRIBUTED_METADATA } from "../folders.ts";
import type { Format } from "../format.ts";
import { filesOfCheckpoint, readCheckpoint } from "./read.ts";

export const distributed: Format = {
  extensions: [".distcp"],
  fileNames: [DISTRIBUTED_METADATA],
  // A shard starts as a file from `torch.save` does, and a rank's own metadata as any pickle.
  recognizes: (_, { path }) => /\.distcp$|(^|[/\\])__\d+\.metadata$/i.test(path),
  shards: filesOfCheckpoint,
  read: readCheckpoint,
};
