import { constants, existsSync, type Stats } from "node:fs";
import { access, readFile, realpath, stat } from "node:fs/promises";
import { extname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { MAX_NOTEBOOK_BYTES, type Notebook } from "../notebook/notebook.ts";
import { readNotebook } from "../notebook/parse.ts";

/** A file as it was when Kindling last read or wrote it. */
export interface DiskFile {
  /** With links resolved, so that one file has one path. */
  readonly path: string;
  readonly stamp: string;
}

export function isNotebookName(path: string): boolean {
  return extname(path).toLowerCase() === ".ipynb";
}

function stampOf({ mtimeMs, size }: Stats): string {
  return `${mtimeMs} ${size}`;
}

function checkSize(bytes: number): void {
  if (bytes > MAX_NOTEBOOK_BYTES) throw new Error(`It is over the limit of ${MAX_NOTEBOOK_BYTES / 1e6} MB.`);
}

export async function readNotebookFile(name: string): Promise<{ notebook: Notebook; file: DiskFile }> {
  const path = await realpath(name);
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error("It is not a file.");
  checkSize(stats.size);
  return { notebook: readNotebook(await readFile(path)), file: { path, stamp: stampOf(stats) } };
}

export async function writeNotebookFile(path: string, text: string): Promise<DiskFile> {
  checkSize(Buffer.byteLength(text));
  // A rename would replace a file that its owner has made read-only.
  if (existsSync(path)) await access(path, constants.W_OK);
  await writeFileAtomic(path, text);
  return { path: await realpath(path), stamp: stampOf(await stat(path)) };
}

/** False for a file that has been deleted, since writing it again loses nothing. */
export async function hasChangedOnDisk({ path, stamp }: DiskFile): Promise<boolean> {
  return existsSync(path) && stampOf(await stat(path)) !== stamp;
}
