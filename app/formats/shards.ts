// A checkpoint that is split over several files, by its index: model.safetensors.index.json and the like.
import { statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { isOptions } from "../torch/declaration/binding.ts";
import { within, type Format } from "./format.ts";
import { withOpenFile } from "./io/open-file.ts";
import type { Source } from "./io/source.ts";
import { withMetadata } from "./safetensors/read.ts";

const LONGEST_INDEX = 100e6;

function readWeightMap(index: Source): [name: string, shard: string][] {
  if (index.size > LONGEST_INDEX) throw new Error("it is over the limit of 100 MB for an index");
  let parsed: unknown;
  try {
    parsed = JSON.parse(new TextDecoder().decode(index.head(index.size)));
  } catch (cause) {
    throw new Error(`it is not valid JSON: ${(cause as Error).message}`, { cause });
  }
  if (!isOptions(parsed) || !isOptions(parsed.weight_map))
    throw new Error('it has no "weight_map", so it is not the index of a sharded checkpoint');
  return Object.entries(parsed.weight_map).map(([name, shard]) => {
    if (typeof shard === "string" && !isAbsolute(shard) && !shard.split(/[/\\]/).includes(".."))
      return [name, shard];
    throw new Error(`it puts "${name}" in ${JSON.stringify(shard)}, which is not a file in its own folder`);
  });
}

export function shardedSet(readShard: (shard: Source) => unknown): Format {
  const read = (index: Source): Record<string, unknown> => {
    const places = readWeightMap(index);
    const names = [...new Set(places.map(([, shard]) => shard))];
    const pathOf = (shard: string): string => join(dirname(index.path), shard);
    const sizes = names.map((shard) => statSync(pathOf(shard), { throwIfNoEntry: false })?.size);
    const missing = names.filter((_, position) => sizes[position] === undefined);
    if (missing.length > 0)
      throw new Error(
        `${missing.length} of its ${names.length} shards are missing, the first of them "${missing[0]}"`,
      );
    const total = sizes.reduce((sum: number, size = 0) => sum + size, 0);

    const open = (shard: string): unknown =>
      within(`shard "${shard}"`, () => withOpenFile(pathOf(shard), readShard, total));
    const shards = new Map(names.map((shard) => [shard, open(shard)]));
    const members = new Map(
      places.map(([name, shard]) => {
        const held = shards.get(shard);
        if (isOptions(held) && Object.hasOwn(held, name)) return [name, held[name]];
        throw new Error(`its shard "${shard}" lacks "${name}"`);
      }),
    );
    const all = [...shards.values()] as Record<string, unknown>[];
    for (const [name, member] of all.flatMap((shard) => Object.entries(shard)))
      if (!members.has(name)) members.set(name, member);
    return withMetadata(Object.fromEntries(members), all.at(0)?.__metadata__);
  };
  return {
    extensions: [".json"],
    shards: (index) => [
      ...new Set(readWeightMap(index).map(([, shard]) => join(dirname(index.path), shard))),
    ],
    read,
  };
}
