// A checkpoint that is split over several files, by its index: model.safetensors.index.json and the like.
import { statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { isPlainObject } from "../torch/members.ts";
import { withKeyKinds } from "./dictionaries.ts";
import { noteExtra, noteOptionalExtra } from "./extras.ts";
import { within, type Format, type Options } from "./format.ts";
import { withOpenFile } from "./io/open-file.ts";
import type { Source } from "./io/source.ts";
import { METADATA, withHidden } from "./members.ts";

const LONGEST_INDEX = 100e6;

/** What an index says of the tensors' size, which a single file has no need to say. */
const TOTALS = ["total_size", "total_parameters"];

interface Index {
  readonly places: [name: string, shard: string][];
  /** All else that it holds. */
  readonly metadata: [key: string, value: unknown][];
}

function readIndex(index: Source): Index {
  if (index.size > LONGEST_INDEX) throw new Error("it is over the limit of 100 MB for an index");
  let parsed: unknown;
  try {
    parsed = JSON.parse(new TextDecoder().decode(index.head(index.size)));
  } catch (cause) {
    throw new Error(`it is not valid JSON: ${(cause as Error).message}`, { cause });
  }
  if (!isPlainObject(parsed) || !isPlainObject(parsed.weight_map))
    throw new Error('it has no "weight_map", so it is not the index of a sharded checkpoint');
  const { weight_map: weightMap, ...others } = parsed;
  const places = Object.entries(weightMap).map(([name, shard]): [string, string] => {
    if (typeof shard === "string" && !isAbsolute(shard) && !shard.split(/[/\\]/).includes(".."))
      return [name, shard];
    throw new Error(`it puts "${name}" in ${JSON.stringify(shard)}, which is not a file in its own folder`);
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

export function shardedSet(readShard: (shard: Source) => unknown): Format {
  const read = (index: Source): Record<string, unknown> => {
    const contents = readIndex(index);
    const { places } = contents;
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
        if (isPlainObject(held) && Object.hasOwn(held, name)) return [name, held[name]];
        throw new Error(`its shard "${shard}" lacks "${name}"`);
      }),
    );
    const owners = new Map(places);
    for (const [shard, held] of shards) {
      for (const [name, member] of Object.entries(held as Options)) {
        if (!members.has(name)) members.set(name, member);
        else if (owners.get(name) !== shard) noteExtra(`another ${name}`, () => member);
      }
    }
    const [joined, metadata] = [withKeyKinds(Object.fromEntries(members)), joinedMetadata(shards, contents)];
    return metadata.size > 0 ? withHidden(joined, METADATA, Object.fromEntries(metadata)) : joined;
  };
  return {
    extensions: [".json"],
    shards: (index) => [
      ...new Set(readIndex(index).places.map(([, shard]) => join(dirname(index.path), shard))),
    ],
    read,
  };
}
