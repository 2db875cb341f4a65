// A checkpoint that is split over several files, by its index: model.safetensors.index.json and the like.
import { basename } from "node:path";
import { isPlainObject } from "../torch/members.ts";
import { withKeyKinds } from "./dictionaries.ts";
import { noteExtra, noteOptionalExtra } from "./extras.ts";
import { shardsBeside } from "./folder/names.ts";
import type { Format, Options } from "./format.ts";
import { neighbourOf, readNeighbours } from "./io/neighbours.ts";
import type { Source } from "./io/source.ts";
import { readJson } from "./json.ts";
import { METADATA, withHidden } from "./members.ts";
import { safetensors } from "./safetensors/format.ts";

/** What an index says of the tensors' size, which a single file has no need to say. */
const TOTALS = ["total_size", "total_parameters"];

interface Index {
  readonly places: [name: string, shard: string][];
  /** All else that it holds. */
  readonly metadata: [key: string, value: unknown][];
}

/** The JSON object of an index, or of any other list of weights. */
export function readWeightList(file: Source): Options {
  const parsed = readJson(file, "an index");
  if (isPlainObject(parsed)) return parsed;
  throw new Error("its JSON is not an object, so it is not a list of weights");
}

function readIndex(index: Source): Index {
  const { weight_map: weightMap, ...others } = readWeightList(index);
  if (!isPlainObject(weightMap))
    throw new Error('it has no "weight_map", so it is not the index of a sharded checkpoint');
  const places = Object.entries(weightMap).map(([name, shard]): [string, string] => {
    if (typeof shard === "string") return [name, shard];
    throw new Error(`it puts "${name}" in ${JSON.stringify(shard)}, which is not the name of a file`);
  });
  const metadata = Object.entries(others).flatMap(([key, value]): Index["metadata"] =>
    key === "metadata" && isPlainObject(value) ? Object.entries(value) : [[key, value]],
  );
  return { places, metadata };
}

/** The metadata of the shards and the index as one. Where they disagree, a later value's key names its file. */
function joinedMetadata(shards: ReadonlyMap<string, unknown>, { metadata }: Index): Map<string, unknown> {
  const joined = new Map<string, unknown>();
  const add = (key: string, value: unknown, file: string): void => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    joined.set((joined.get(key) ?? text) === text ? key : `${key} in ${file}`, text);
  };
  for (const [file, shard] of shards)
    for (const [key, value] of Object.entries((shard as Options)[METADATA] ?? {})) add(key, value, file);
  for (const [key, value] of metadata) {
    if (TOTALS.includes(key)) noteOptionalExtra(`${key} in the index`, value);
    else add(key, value, "the index");
  }
  return joined;
}

type ReadShard = (shard: Source) => unknown;

/** Adds what the shards hold besides the members that the index has placed. */
function joinShards(
  shards: ReadonlyMap<string, unknown>,
  index: Index,
  members: Map<string, unknown>,
): Options {
  const owners = new Map(index.places);
  for (const [shard, held] of shards) {
    if (!isPlainObject(held)) throw new Error(`its shard "${shard}" does not hold named tensors`);
    for (const [name, member] of Object.entries(held)) {
      if (!members.has(name)) members.set(name, member);
      else if (owners.get(name) !== shard) noteExtra(`another ${name}`, () => member);
    }
  }
  const [joined, metadata] = [withKeyKinds(Object.fromEntries(members)), joinedMetadata(shards, index)];
  return metadata.size > 0 ? withHidden(joined, METADATA, Object.fromEntries(metadata)) : joined;
}

/** A set that has no index, by the name of any shard. Its shards may not share a name, as those of several ranks do. */
export function unindexedSet(readShard: ReadShard): Format {
  const read = (first: Source): Options => {
    const shards = readNeighbours(first, shardsBeside(basename(first.path)), "shard", readShard);
    const names = [...shards.values()].flatMap((held) => (isPlainObject(held) ? Object.keys(held) : []));
    const seen = new Set<string>();
    const twice = names.find((name) => seen.size === seen.add(name).size);
    if (twice !== undefined)
      throw new Error(`two of its shards hold "${twice}", and no index says which counts`);
    return joinShards(shards, { places: [], metadata: [] }, new Map());
  };
  return {
    extensions: [".json"],
    shards: (first) => shardsBeside(basename(first.path)).map((shard) => neighbourOf(first, shard)),
    read,
  };
}

export function shardedSet(readShard: ReadShard): Format {
  const read = (index: Source): Record<string, unknown> => {
    const contents = readIndex(index);
    const { places } = contents;
    const shards = readNeighbours(
      index,
      places.map(([, shard]) => shard),
      "shard",
      readShard,
    );
    const members = new Map(
      places.map(([name, shard]) => {
        const held = shards.get(shard);
        if (isPlainObject(held) && Object.hasOwn(held, name)) return [name, held[name]];
        throw new Error(`its shard "${shard}" lacks "${name}"`);
      }),
    );
    return joinShards(shards, contents, members);
  };
  return {
    extensions: [".json"],
    shards: (index) =>
      [...new Set(readIndex(index).places.map(([, shard]) => shard))].map((shard) =>
        neighbourOf(index, shard),
      ),
    read,
    writeOptions: safetensors.writeOptions,
    writeAt: safetensors.writeAt,
  };
}
