// A folder from torch.distributed.checkpoint, as PyTorch's `dcp_to_torch` joins it. No library but PyTorch reads one.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { areEqual, shapeText } from "../../torch/layout/shape.ts";
import { checkStop } from "../../torch/host.ts";
import { DISTRIBUTED_METADATA } from "../folders.ts";
import { within } from "../format.ts";
import { neighbourOf, readNeighbours } from "../io/neighbours.ts";
import type { Source } from "../io/source.ts";
import { unread, warnOfUnread } from "../members.ts";
import { readPyTorch } from "../pytorch/read.ts";
import { joinShards, type PlainShard } from "./join.ts";
import { readMetadata, type Entry, type Place, type Shard } from "./metadata.ts";
import { nested } from "./nesting.ts";
import { Layouts } from "./shard-layouts.ts";
import { checkTiling } from "./tiling.ts";

/** Ranks that saved without speaking to each other have each written their own. */
function metadataNames(file: Source): string[] {
  const exists = (name: string): boolean => existsSync(neighbourOf(file, name));
  if (!/\d\.metadata$/.test(file.path) && exists(DISTRIBUTED_METADATA)) return [DISTRIBUTED_METADATA];
  const names: string[] = [];
  while (exists(`__${names.length}.metadata`)) names.push(`__${names.length}.metadata`);
  if (names.length > 0) return names;
  throw new Error(
    `it is part of a distributed checkpoint, but its folder has no ${DISTRIBUTED_METADATA}. That is written last, so ` +
      "the save did not finish, or the folder was copied without its hidden files",
  );
}

interface Index {
  readonly metadata: string[];
  readonly entries: Entry[];
  /** What each file holds: a value's name, its place, and for a tensor which shard it is. */
  readonly contents: Map<string, [name: string, place: Place, shard?: Shard][]>;
}

/** A tab asks for the files straight after it has read them. */
const indexes = new WeakMap<Source, Index>();

function indexOf(file: Source): Index {
  const known = indexes.get(file);
  if (known) return known;
  const [metadata, entries] = [metadataNames(file), new Map<string, Entry>()];
  if (basename(file.path) === DISTRIBUTED_METADATA) readMetadata(file, entries);
  else readNeighbours(file, metadata, "metadata file", (each) => readMetadata(each, entries));
  const index: Index = { metadata, entries: [...entries.values()], contents: new Map() };
  const add = (name: string, place: Place, shard?: Shard): void => {
    if (!index.contents.get(place.file)?.push([name, place, shard]))
      index.contents.set(place.file, [[name, place, shard]]);
  };
  for (const entry of index.entries) {
    if ("place" in entry) add(entry.name, entry.place);
    else for (const shard of entry.shards.values()) add(entry.name, shard.place, shard);
  }
  indexes.set(file, index);
  return index;
}

export function filesOfCheckpoint(file: Source): string[] {
  const { metadata, contents } = indexOf(file);
  return [...metadata, ...contents.keys()]
    .map((name) => neighbourOf(file, name))
    .filter((path) => path !== file.path);
}

/** What lies at each place: a plain tensor's bytes, or any other value. */
type Found = Map<Place, PlainShard | { value: unknown }>;

function readPlaces(owner: Source, { contents }: Index): Found {
  const [found, layouts] = [new Map() as Found, new Layouts()];
  readNeighbours(owner, contents.keys(), "file", (file, fileName) => {
    let reached = 0;
    for (const [name, place, shard] of contents
      .get(fileName)!
      .toSorted((a, b) => a[1].position - b[1].position)) {
      checkStop();
      if (place.position < reached) throw new Error(`"${name}" overlaps another value`);
      reached = place.position + place.length;
      const saved = file.part(place.position, place.length, `"${name}"`);
      within(`"${name}"`, () => {
        const layout = shard && layouts.of(saved, shard.sizes);
        if (!layout) return found.set(place, { value: readPyTorch(saved) });
        if (!areEqual(layout.sizes, shard.sizes))
          throw new Error(
            `a shard is ${shapeText(layout.sizes)}, where the metadata says ${shapeText(shard.sizes)}`,
          );
        return found.set(place, { start: shard.start, layout, bytes: saved.packedBytes() });
      });
    }
  });
  return found;
}

function valueOf(entry: Entry, found: Found): unknown {
  const places = "place" in entry ? [entry.place] : Array.from(entry.shards.values(), ({ place }) => place);
  const parts = places.map((place) => found.get(place)!);
  if (parts.length === 1 && "value" in parts[0]) return parts[0].value;
  const type = "layout" in parts[0] && parts[0].layout.type;
  if (
    "sizes" in entry &&
    parts.every((part): part is PlainShard => "layout" in part && part.layout.type === type)
  )
    return joinShards(entry.sizes, parts);
  return unread("its shards are not plain tensors of one type; PyTorch's dcp_to_torch may join them");
}

export function readCheckpoint(file: Source): object {
  const index = indexOf(file);
  for (const entry of index.entries)
    if ("shards" in entry)
      within(`"${entry.name}"`, () => checkTiling(entry.sizes, [...entry.shards.values()]));
  let found: Found;
  try {
    found = readPlaces(file, index);
  } catch (error) {
    if (error instanceof Error && /too many open files/i.test(error.message))
      error.message += `; each of its ${index.contents.size} files stays open, so raise "ulimit -Hn" above that`;
    throw error;
  }
  const root = nested(index.entries.map((entry) => [entry.path, valueOf(entry, found)]));
  warnOfUnread(root);
  return root;
}
