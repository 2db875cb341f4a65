// One shard of a checkpoint, opened by itself.
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { modelAmong, setIndexedBy, shardNamed } from "./names.ts";

export interface ShardSet {
  /** From 1. */
  readonly ordinal: number;
  readonly count: number;
  /** What opens the whole set: its model's folder, or else its index, or else the folder that it lies in. */
  readonly path: string;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A file can be read in a folder that cannot be listed.
    return [];
  }
}

/** Undefined unless the file is named as one of several shards. */
export function setOfShard(path: string): ShardSet | undefined {
  const shard = shardNamed(basename(path));
  if (!shard || shard.count < 2) return undefined;
  const [folder, { set, ordinal, count }] = [dirname(path), shard];
  const names = namesIn(folder);
  const index = names.find((name) => setIndexedBy(name) === set);
  const isModel = index !== undefined && modelAmong(names)?.weights === index;
  return { ordinal, count, path: index === undefined || isModel ? folder : join(folder, index) };
}
