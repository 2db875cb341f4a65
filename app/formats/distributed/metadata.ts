// A checkpoint's .metadata, which is a pickle of torch.distributed.checkpoint's `Metadata`.
import { checkSizes, type Sizes } from "../../torch/layout/shape.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";
import { pairsOf } from "../pytorch/layouts.ts";
import { Instance, calleeOf, isPlainDictionary, listOf, sizesIn, textOf } from "../pytorch/pickle-model.ts";
import { Unpickler } from "../pytorch/unpickler.ts";

/** Where one `torch.save` lies. */
export interface Place {
  readonly file: string;
  readonly position: number;
  readonly length: number;
}

export interface Shard {
  /** The index of its first element in the whole tensor. */
  readonly start: Sizes;
  readonly sizes: Sizes;
  readonly place: Place;
}

export type Key = string | number;

export type Entry = { readonly name: string; readonly path: readonly Key[] } & (
  | { readonly place: Place }
  | {
      readonly sizes: Sizes;
      /** By their starts, so that replicas count once. */
      readonly shards: Map<string, Shard>;
    }
);

function fieldOf(node: unknown, name: string): unknown {
  const pairs = node instanceof Instance && isPlainDictionary(node.state) ? node.state.pairs : [];
  for (let index = 0; index < pairs.length; index += 2) if (pairs[index] === name) return pairs[index + 1];
  return undefined;
}

function entriesIn(node: unknown): [key: unknown, value: unknown][] {
  const pairs = pairsOf(node);
  return Array.from({ length: pairs.length >> 1 }, (_, index) => [pairs[2 * index], pairs[2 * index + 1]]);
}

function placeIn(info: unknown): Place {
  const [file, position, length] = ["relative_path", "offset", "length"].map((name) => fieldOf(info, name));
  if (typeof file !== "string" || typeof position !== "number" || typeof length !== "number")
    throw new Error("its shards are not kept as PyTorch's FileSystemWriter keeps them");
  const [transform] = listOf(fieldOf(info, "transform_descriptors"));
  if (transform === undefined) return { file, position, length };
  throw new Error(
    `its shards are packed by the extension "${textOf(transform)}"; join them with ` +
      '"python -m torch.distributed.checkpoint.format_utils dcp_to_torch FOLDER model.pt"',
  );
}

/** By an entry's name, and then by a shard's start, which is "" for what is no tensor. */
function placesIn(metadata: unknown): Map<unknown, Map<string, Place>> {
  const places = new Map<unknown, Map<string, Place>>();
  for (const [index, info] of entriesIn(fieldOf(metadata, "storage_data"))) {
    const [name, start] = [fieldOf(index, "fqn"), fieldOf(index, "offset")];
    const own = places.get(name) ?? new Map<string, Place>();
    places.set(name, own.set(start == null ? "" : sizesIn(start).join(), placeIn(info)));
  }
  return places;
}

const isKey = (key: unknown): key is Key =>
  typeof key === "string" || (Number.isSafeInteger(key) && Number(key) >= 0);

/** Adds to `entries`, since each rank may have written metadata of its own. */
export function readMetadata(file: Source, entries: Map<string, Entry>): void {
  const metadata = new Unpickler(new ByteReader(file, "the metadata")).read();
  if (!/^torch\.distributed\.[\w.]+\.Metadata$/.test(calleeOf(metadata)))
    throw new Error("it is not the metadata of a checkpoint from torch.distributed");
  const [places, paths] = [placesIn(metadata), new Map(entriesIn(fieldOf(metadata, "planner_data")))];
  for (const [name, description] of entriesIn(fieldOf(metadata, "state_dict_metadata"))) {
    if (typeof name !== "string") throw new Error("a name in it is not text");
    const given = listOf(paths.get(name));
    const path = given.length > 0 && given.every(isKey) ? given : [name];
    const placeAt = (start: string): Place => {
      const place = places.get(name)?.get(start);
      if (place) return place;
      throw new Error(`it does not say where "${name}" is stored`);
    };
    if (calleeOf(description).endsWith(".BytesStorageMetadata")) {
      if (!entries.has(name)) entries.set(name, { name, path, place: placeAt("") });
      continue;
    }
    const sizes = sizesIn(fieldOf(description, "size"));
    checkSizes(sizes);
    const entry = entries.get(name) ?? { name, path, sizes, shards: new Map<string, Shard>() };
    if (!("sizes" in entry) || entry.sizes.join() !== sizes.join())
      throw new Error(`its ranks disagree on the shape of "${name}"`);
    entries.set(name, entry);
    for (const chunk of listOf(fieldOf(description, "chunks"))) {
      const [start, own] = [sizesIn(fieldOf(chunk, "offsets")), sizesIn(fieldOf(chunk, "sizes"))];
      // An empty shard may start where another does.
      if (own.includes(0) && !sizes.includes(0)) continue;
      const key = start.join();
      if (!entry.shards.has(key)) entry.shards.set(key, { start, sizes: own, place: placeAt(key) });
    }
  }
}
