import { readdir, realpath, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { blobsFor, isDataFolder } from "../../app/formats/folders.ts";
import { isNotebookName } from "../../app/formats/notebook-file.ts";
import type { Folder } from "../../app/protocol/data-file.ts";
import type { FolderEntry, FolderListing } from "../../app/protocol/folder-routes.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { naturalOrder } from "../../app/text/natural-order.ts";
import { isInside } from "../notebooks/data-path.ts";
import { isModelFolder } from "./data-folders.ts";

export const MAX_FOLDER_ENTRIES = 1000;

export function describeFolder(path: string): Folder {
  return { path, name: visible(basename(path) || path) };
}

/** The path of something in a folder. A link that leads out of the folder is refused. */
export async function resolveInFolder(folder: string, names: readonly string[]): Promise<string> {
  const path = resolve(folder, ...names);
  const [start, target] = await Promise.all([realpath(folder), realpath(path)]);
  if (![start, ...blobsFor(start)].some((allowed) => isInside(allowed, target))) {
    throw new Error(`${names.join("/")} leads outside the folder shown. Use File › Open to go there.`);
  }
  return path;
}

async function describeEntry(folder: string, name: string): Promise<FolderEntry> {
  // A dangling link, or a file deleted since the listing, is still shown by name.
  const path = resolve(folder, name);
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) {
    const kind = (await isDataFolder(path)) ? "store" : (await isModelFolder(path)) ? "model" : "folder";
    return { name, kind, bytes: 0 };
  }
  return { name, kind: isNotebookName(name) ? "notebook" : "file", bytes: stats?.size ?? 0 };
}

/** Folders, then notebooks, then other files, so that a folder of many samples does not hide its notebooks. */
export async function listFolder(folder: string): Promise<FolderListing> {
  const all = (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith("."))
    .map((entry) => ({
      name: entry.name,
      group: entry.isDirectory() ? 0 : isNotebookName(entry.name) ? 1 : 2,
    }))
    .sort((a, b) => a.group - b.group || naturalOrder(a.name, b.name));
  const entries = await Promise.all(
    all.slice(0, MAX_FOLDER_ENTRIES).map(({ name }) => describeEntry(folder, name)),
  );
  return { entries, omittedCount: all.length - entries.length };
}
