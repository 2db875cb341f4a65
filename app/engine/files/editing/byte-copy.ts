// Finds where in the files each edit goes, for a copy that changes no other byte.
import { join } from "node:path";
import type { Options } from "../../../formats/format.ts";
import { placeOf, type StoragePlace } from "../../../formats/io/places.ts";
import { METADATA } from "../../../formats/members.ts";
import { chunkSplices, type EditedDataset } from "../../../formats/patch/hdf5-chunks.ts";
import {
  type JsonChange,
  jsonFileSplice,
  safetensorsHeaderSplice,
} from "../../../formats/patch/json-values.ts";
import { Originals } from "../../../formats/patch/originals.ts";
import { type Splice, spliceOf } from "../../../formats/patch/splices.ts";
import { canPatchTable, tableSplice } from "../../../formats/patch/table-fields.ts";
import { table } from "../../../formats/table/format.ts";
import type { WholeFile } from "../../../formats/whole-file.ts";
import { FILES } from "../../../protocol/folder-files.ts";
import type { Memory } from "../../../torch/native/memory.ts";
import type { Tensor } from "../../../torch/tensor.ts";
import type { LoadedFile } from "./loaded-file.ts";
import type { Slot } from "./plain-values.ts";

/** What an edit writes to: a storage, by its id, or a plain value's place. */
export type Target = number | Slot;

export class ByteCopy {
  readonly originals: Originals;
  /** Looked up before any write, after which a place is no longer known. */
  readonly #storages = new Map<number, { memory: Memory; place?: StoragePlace }>();

  private readonly path: string;
  private readonly options: Options;
  private readonly file: WholeFile;

  constructor({ path, options, file, listing }: LoadedFile) {
    [this.path, this.options, this.file] = [path, options, file];
    for (const { memory } of listing.tensors)
      this.#storages.set(memory.publish(), { memory, place: placeOf(memory) });
    const inFolder = file.folder?.entries.flatMap((entry) => (entry.kind === "file" ? entry.path : []));
    this.originals = new Originals(path, inFolder ?? file.paths);
  }

  canTake(target: Target): boolean {
    if (typeof target !== "number") {
      const [path, change] = this.#jsonPlaceOf(target) ?? [];
      return path !== undefined && this.originals.hold(path) && !!this.#jsonSplice(path, [change!]);
    }
    if (this.file.format === table) return canPatchTable(this.originals.sourceOf(this.path));
    const { place } = this.#storages.get(target)!;
    return place !== undefined && this.originals.hold(place.path);
  }

  /** By the path of each file that changes. */
  splicesFor(targets: readonly Target[]): Map<string, Splice[]> {
    const [splices, changes] = [new Map<string, Splice[]>(), new Map<string, JsonChange[]>()];
    const datasets = new Map<string, EditedDataset[]>();
    const add = <Item>(lists: Map<string, Item[]>, path: string, item: Item): unknown =>
      lists.set(path, [...(lists.get(path) ?? []), item]);
    for (const target of targets) {
      if (this.file.format === table) {
        const matrix = this.file.value as Tensor;
        add(splices, this.path, tableSplice(this.originals.sourceOf(this.path), this.options, matrix));
      } else if (typeof target === "number") {
        const { memory, place } = this.#storages.get(target)!;
        const [{ path, position, chunksOf: dataset }, splice] = [place!, spliceOf(memory, place!)];
        if (dataset) add(datasets, path, { dataset, superblock: position, contents: splice.contents });
        else add(splices, path, splice);
      } else add(changes, ...this.#jsonPlaceOf(target)!);
    }
    for (const [path, inFile] of changes) add(splices, path, this.#jsonSplice(path, inFile)!);
    for (const [path, inFile] of datasets)
      splices.set(path, [
        ...(splices.get(path) ?? []),
        ...chunkSplices(this.originals.sourceOf(path), inFile),
      ]);
    return splices;
  }

  /** For a safetensors file's metadata, and for a value in one of a folder's JSON files. */
  #jsonPlaceOf({ keys, value }: Slot): [path: string, change: JsonChange] | undefined {
    const weights = this.file.folder?.weights?.path ?? this.file.paths.at(0);
    if (keys[0] === METADATA && this.file.format.extensions[0] === ".safetensors" && weights !== undefined)
      return [weights, [keys, value]];
    const start = keys.indexOf(FILES);
    const end = keys.findIndex((key, index) => index > start && /\.json$/i.test(String(key))) + 1;
    if (!this.file.folder || start < 0 || end === 0) return undefined;
    return [join(this.path, ...keys.slice(0, end).toSpliced(start, 1).map(String)), [keys.slice(end), value]];
  }

  #jsonSplice(path: string, changes: readonly JsonChange[]): Splice | undefined {
    const splice = /\.json$/i.test(path) ? jsonFileSplice : safetensorsHeaderSplice;
    return splice(this.originals.sourceOf(path), changes);
  }
}
