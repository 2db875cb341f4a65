// Loads one file for a tab. The worker then holds its tensors until it is ended.
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFile } from "../../comparison/list-members.ts";
import { faultText } from "../../formats/file-call.ts";
import { setOfShard } from "../../formats/folder/lone-shard.ts";
import { listTree } from "../../formats/folder/read.ts";
import { entriesUnder } from "../../formats/folder/walk.ts";
import { fileFor, isPlainFolder, snapshotFor } from "../../formats/folders.ts";
import type { Options } from "../../formats/format.ts";
import { formatToRead } from "../../formats/formats.ts";
import { withOpenFile } from "../../formats/io/open-file.ts";
import { recordPlaces } from "../../formats/io/places.ts";
import { stampsOf } from "../../formats/io/stamp.ts";
import { unread } from "../../formats/members.ts";
import { type WholeFile, readWholeFile, withLateExtras } from "../../formats/whole-file.ts";
import { type Contents, type Inventory, MAX_MEMBERS } from "../../protocol/data-file.ts";
import { collectGarbage } from "../../torch/host.ts";
import { loadedFile } from "./editing/loaded-file.ts";

/** A view does not keep its tensor alive. */
const held: unknown[] = [];
let partial: WholeFile | undefined;

/** Of the shards that an index lists, of a store's metadata, and of all that is under another folder. */
export function stampShards(path: string): Promise<Map<string, string>> {
  let paths: string[] = [];
  try {
    if (isPlainFolder(path)) {
      const tree = listTree(snapshotFor(path));
      const revision = tree.path === path ? [] : [tree.path, dirname(tree.path), join(path, "refs/main")];
      return stampsOf([...revision, ...Array.from(entriesUnder(tree), (entry) => entry.path)]);
    }
    const file = fileFor(path);
    if (file !== path) paths = [file];
    paths = paths.concat(withOpenFile(file, (source) => formatToRead(source).shards?.(source) ?? []));
  } catch {
    // Loading meets the same fault, and words it for the user.
  }
  return stampsOf(paths);
}

function inventoryOf(file: WholeFile, isPartial: boolean): string {
  const listing = listFile(file, MAX_MEMBERS);
  held.push(listing);
  Object.assign(loadedFile, { file, listing });
  return JSON.stringify({ ...listing.inventory, isPartial } satisfies Inventory);
}

function factsOf(path: string, { paths, folder }: WholeFile): Pick<Contents, "bytes" | "modifiedAt"> {
  const isStore = paths.length === 0 && !folder;
  const files =
    folder?.entries.filter((entry) => "size" in entry) ??
    (isStore ? [path, fileFor(path)] : paths)
      .map((each) => statSync(each))
      .map(({ size, mtimeMs }) => ({ size, modifiedAt: mtimeMs }));
  return {
    bytes: isStore ? undefined : files.reduce((sum, { size }) => sum + size, 0),
    modifiedAt: files.reduce((latest, { modifiedAt }) => Math.max(latest, modifiedAt), 0),
  };
}

export function load(path: string, options: Options = {}): Omit<Contents, "path" | "warnings"> {
  recordPlaces();
  Object.assign(loadedFile, { path: snapshotFor(path), options });
  try {
    const file = readWholeFile(path, options, { needsTensor: true, offersSet: true });
    const set = file.folder ? undefined : setOfShard(path);
    partial = file.lateExtras && file;
    return {
      inventory: inventoryOf(file, partial !== undefined),
      ...factsOf(path, file),
      ...(file.folder && { order: file.folder.order }),
      shard: set && { ordinal: set.ordinal, count: set.count },
    };
  } catch (cause) {
    throw new Error(faultText(cause, path), { cause });
  }
}

function completed(file: WholeFile): WholeFile {
  try {
    return withLateExtras(file);
  } catch (error) {
    // A comparison reads `paths` to see whether two files have the same bytes, and then takes unread members
    // for equal. Without them, it reports this member as not compared.
    return {
      ...file,
      paths: [],
      extras: [["the rest of the file", unread(faultText(error, file.paths[0]))]],
    };
  }
}

/** Follows `load`, once the tab is on show. It gives the whole inventory, if that one was partial. */
export function complete(): string | undefined {
  const inventory = partial && inventoryOf(completed(partial), false);
  partial = undefined;
  // An idle thread would never free what the reader used on the way.
  setImmediate(collectGarbage);
  return inventory;
}
