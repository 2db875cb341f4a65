import { readdir, realpath, stat } from "node:fs/promises";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { isDataFolder } from "../../app/formats/folders.ts";
import { isNotebookName } from "../../app/formats/notebook-file.ts";
import type { Folder } from "../../app/protocol/data-file.ts";
import type { FolderEntry, FolderListing } from "../../app/protocol/ipc.ts";
import { visible } from "../../app/protocol/plain-text.ts";

export const MAX_FOLDER_ENTRIES = 1000;

const naturalOrder = new Intl.Collator("en", { numeric: true });

export function describeFolder(path: string): Folder {
  return { path, name: visible(basename(path) || path) };
}

/** The path of something in a folder. A link that leads out of the folder is refused. */
export async function resolveInFolder(folder: string, names: readonly string[]): Promise<string> {
  const path = join(folder, ...names);
  const inside = relative(await realpath(folder), await realpath(path));
  if (inside.split(sep)[0] === ".." || isAbsolute(inside)) {
    throw new Error(`${names.join("/")} leads outside the folder shown. Use File › Open to go there.`);
  }
  return path;
}

async function describeEntry(folder: string, name: string): Promise<FolderEntry> {
  // A dangling link, or a file deleted since the listing, is still shown by name.
  const path = join(folder, name);
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) return { name, kind: (await isDataFolder(path)) ? "store" : "folder", bytes: 0 };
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
    .sort((a, b) => a.group - b.group || naturalOrder.compare(a.name, b.name));
  const entries = await Promise.all(
    all.slice(0, MAX_FOLDER_ENTRIES).map(({ name }) => describeEntry(folder, name)),
  );
  return { entries, omittedCount: all.length - entries.length };
}
