// Saves safetensors as one file, or as shards with an index.
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Options } from "../format.ts";
import { replaceFile } from "../io/replace-file.ts";
import type { Sink } from "../io/sink.ts";
import { LONGEST_JSON } from "../json.ts";
import { Losses } from "../losses.ts";
import { METADATA } from "../members.ts";
import { type Contents, type Entry, contentsOf } from "./contents.ts";
import { LONGEST_HEADER } from "./read.ts";
import { replaceSet } from "./replace-set.ts";
import {
  DEFAULT_SHARD_SIZE,
  INDEX_SUFFIX,
  inShards,
  isOfSet,
  shardBytesOf,
  shardNameOf,
  singleOf,
} from "./shard-plan.ts";

const byteCountOf = ([, { elements }]: [string, Entry]): number => elements.numel() * elements.elementSize();

function writeOne({ entries, metadata }: Contents, sink: Sink): void {
  // The format allows no gaps, so the widest types go first, which leaves every tensor aligned.
  const inOrder = entries.toSorted(([, a], [, b]) => b.elements.elementSize() - a.elements.elementSize());
  let end = 0;
  const offsets = new Map(inOrder.map((entry) => [entry[0], [end, (end += byteCountOf(entry))]]));
  const described = entries.map(([name, { code, shape }]): [string, object] => [
    name,
    { dtype: code, shape, data_offsets: offsets.get(name) },
  ]);
  const header = Buffer.from(JSON.stringify({ [METADATA]: metadata, ...Object.fromEntries(described) }));
  if (header.length > LONGEST_HEADER)
    throw new RangeError("its names and metadata are over the format's limit of 100 MB");
  const padding = " ".repeat(-header.length & 7);
  sink
    .integer(header.length + padding.length, 8)
    .write(header)
    .write(padding);
  for (const [, { elements }] of inOrder) sink.elements(elements);
}

/** `places` has each tensor's shard. The tensors are listed in their own order, which a load then gives back. */
function indexOf({ entries }: Contents, places: ReadonlyMap<string, string>): Buffer {
  const index = {
    metadata: { total_size: entries.reduce((sum, entry) => sum + byteCountOf(entry), 0) },
    weight_map: Object.fromEntries(entries.map(([name]) => [name, places.get(name)])),
  };
  const text = Buffer.from(`${JSON.stringify(index, null, 2)}\n`);
  if (text.length > LONGEST_JSON) throw new RangeError("its names are over the limit of 100 MB for an index");
  return text;
}

/** Each shard has all the metadata. What fits in one is saved as the single file, unless `path` is the index's. */
function writeSet(contents: Contents, path: string, most: number): void {
  const [folder, single] = [dirname(path), basename(singleOf(path))];
  const shards = inShards(contents.entries, byteCountOf, most);
  const hasIndex = shards.length > 1 || single !== basename(path);
  const files = new Map<string, (sink: Sink) => void>();
  const places = new Map<string, string>();
  for (const [place, entries] of shards.entries()) {
    const name = hasIndex ? shardNameOf(single, place, shards.length) : single;
    files.set(name, (sink) => writeOne({ ...contents, entries }, sink));
    for (const [key] of entries) places.set(key, name);
  }
  if (hasIndex) {
    const index = indexOf(contents, places);
    files.set(single === basename(path) ? single + INDEX_SUFFIX : basename(path), (sink) =>
      sink.write(index),
    );
  }
  const stale = readdirSync(folder).filter((name) => isOfSet(single, name) && !files.has(name));
  replaceSet(
    [...files].map(([name, write]) => [join(folder, name), write]),
    stale.map((name) => join(folder, name)),
  );
}

/** `path` ends in .safetensors, or is that of an index. */
export function writeSafetensors(value: unknown, path: string, options: Options): void {
  if (!/\.safetensors$/i.test(singleOf(path)))
    throw new Error(
      `the only JSON that is saved is the index of shards, whose name ends in .safetensors${INDEX_SUFFIX}`,
    );
  const { maxShardSize = singleOf(path) === path ? undefined : DEFAULT_SHARD_SIZE } = options;
  const most = maxShardSize === undefined ? undefined : shardBytesOf(maxShardSize);
  const losses = new Losses(value);
  const contents = contentsOf(value, options.metadata, losses);
  if (most === undefined) replaceFile(path, (sink) => writeOne(contents, sink));
  else writeSet(contents, path, most);
  losses.report();
}
