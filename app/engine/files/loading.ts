// Loads one file for a tab. The worker then holds its tensors until it is ended.
import { statSync } from "node:fs";
import { listFile } from "../../comparison/list-members.ts";
import { faultText } from "../../formats/file-call.ts";
import { fileFor } from "../../formats/folders.ts";
import { formatToRead } from "../../formats/formats.ts";
import { withOpenFile } from "../../formats/io/open-file.ts";
import { stampsOf } from "../../formats/io/stamp.ts";
import { unread } from "../../formats/members.ts";
import { type WholeFile, readWholeFile, withLateExtras } from "../../formats/whole-file.ts";
import { type Contents, type Inventory, MAX_MEMBERS } from "../../protocol/data-file.ts";
import { collectGarbage } from "../../torch/host.ts";

/** A view does not keep its tensor alive. */
const held: unknown[] = [];
let partial: WholeFile | undefined;

/** Of the shards that an index lists, and of a folder's metadata. */
export function stampShards(path: string): Promise<Map<string, string>> {
  let paths: string[] = [];
  try {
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
  return JSON.stringify({ ...listing.inventory, isPartial } satisfies Inventory);
}

export function load(path: string): Omit<Contents, "warnings"> {
  try {
    const file = readWholeFile(path, {}, { needsTensor: true });
    partial = file.format.readExtras && file;
    const isListed = file.paths.length > 0;
    const statuses = (isListed ? file.paths : [path, fileFor(path)]).map((each) => statSync(each));
    return {
      inventory: inventoryOf(file, partial !== undefined),
      bytes: isListed ? statuses.reduce((sum, { size }) => sum + size, 0) : undefined,
      modifiedAt: statuses.reduce((latest, { mtimeMs }) => Math.max(latest, mtimeMs), 0),
    };
  } catch (cause) {
    throw new Error(faultText(cause, path), { cause });
  }
}

function completed(file: WholeFile): WholeFile {
  try {
    return withLateExtras(file, {});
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
