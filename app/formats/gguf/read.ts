// A GGUF model as an object of tensors, whichever of its shards is opened.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withKeyKinds } from "../dictionaries.ts";
import { noteOptionalExtra } from "../extras.ts";
import { flagOf, type Options } from "../format.ts";
import { neighbourOf, readNeighbours } from "../io/neighbours.ts";
import type { Source } from "../io/source.ts";
import { METADATA, warnOfUnread, withHidden } from "../members.ts";
import { readHeader, type Header } from "./header.ts";
import { ADVICE, SPLIT_KEYS, isNamedAsShard, shardNames, splitOf } from "./split.ts";
import { tensorsIn } from "./tensors.ts";
import type { Typed } from "./values.ts";

interface Shard {
  readonly name: string;
  readonly header: Header;
  readonly tensors: readonly (readonly [name: string, tensor: unknown])[];
}

function readShard(file: Source): Shard {
  const header = readHeader(file);
  return { name: basename(file.path), header, tensors: tensorsIn(file, header) };
}

function readSet(file: Source, own: Shard, names: readonly string[]): Shard[] {
  const missing = names.find((name) => !existsSync(neighbourOf(file, name)));
  if (missing) throw new Error(`its shard "${missing}" is missing. ${ADVICE}`);
  const others = readNeighbours(
    file,
    names.filter((name) => name !== own.name),
    "shard",
    readShard,
  );
  const shards = names.map((name) => others.get(name) ?? own);
  const { count, tensorCount } = splitOf(own.header);
  const stranger = shards.find(
    ({ header }, index) => !isDeepStrictEqual(splitOf(header), { index, count, tensorCount }),
  );
  if (stranger)
    throw new Error(`its shard "${stranger.name}" is not the one that its name says; fetch it again`);
  const found = shards.reduce((sum, { tensors }) => sum + tensors.length, 0);
  if (found === tensorCount || Number.isNaN(tensorCount)) return shards;
  throw new Error(`its shards should have ${tensorCount} tensors, but have ${found}; fetch them again`);
}

/** Where shards disagree, a later value's key names its file. */
function joinedMetadata(shards: readonly Shard[]): Map<string, Typed> {
  const joined = new Map<string, Typed>();
  for (const { name, header } of shards) {
    for (const [key, typed] of header.metadata)
      joined.set(isDeepStrictEqual(joined.get(key) ?? typed, typed) ? key : `${key} in ${name}`, typed);
    for (const key of SPLIT_KEYS) joined.delete(key);
  }
  return joined;
}

export function readGguf(file: Source, options: Options): Record<string, unknown> {
  const isAlone = flagOf(options, "oneShard", false);
  const own = readShard(file);
  const names = isAlone ? [] : shardNames(file, own.header);
  const shards = names.length > 0 ? readSet(file, own, names) : [own];
  const tensors = new Map<string, unknown>();
  for (const [name, tensor] of shards.flatMap((shard) => shard.tensors)) {
    if (tensors.has(name)) throw new Error(`it has two tensors named ${JSON.stringify(name)}`);
    tensors.set(name, tensor);
  }
  const members = withKeyKinds(Object.fromEntries(tensors), [...tensors.keys()]);
  warnOfUnread(members);
  const metadata = [...(isAlone ? own.header.metadata : joinedMetadata(shards))];
  for (const [key, { type }] of metadata) noteOptionalExtra(`type of ${key}`, type);
  if (tensors.has(METADATA))
    throw new Error(`it has a tensor named ${METADATA}, which is the metadata's name`);
  return withHidden(members, METADATA, Object.fromEntries(metadata.map(([key, { value }]) => [key, value])));
}

/** Some may be missing, which is for `readGguf` to say. */
export function otherShardsOf(file: Source): string[] {
  if (!isNamedAsShard(file)) return [];
  const others = shardNames(file, readHeader(file)).filter((name) => name !== basename(file.path));
  return others.map((name) => neighbourOf(file, name));
}
