import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { extname } from "node:path";
import { MAX_NOTEBOOK_BYTES, type Notebook } from "../notebook/notebook.ts";
import { readNotebook } from "../notebook/parse.ts";
import type { DiskChange } from "../protocol/documents.ts";
import { writeWhole } from "./io/replacement.ts";
import { stampOf } from "./io/stamp.ts";

/** A file as it was when Kindling last read or wrote it. */
export interface DiskFile {
  /** With links resolved, so that one file has one path. */
  readonly path: string;
  /** While this holds, the contents need not be read to know that they are the same. */
  readonly stamp: string;
  readonly digest: string;
}

export function isNotebookName(path: string): boolean {
  return extname(path).toLowerCase() === ".ipynb";
}

function digestOf(contents: string | Uint8Array): string {
  return createHash("sha256").update(contents).digest("hex");
}

function checkSize(bytes: number): void {
  if (bytes > MAX_NOTEBOOK_BYTES) throw new Error(`It is over the limit of ${MAX_NOTEBOOK_BYTES / 1e6} MB.`);
}

async function readBytes(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error("It is not a file.");
  checkSize(stats.size);
  return readFile(path);
}

export async function readNotebookFile(name: string): Promise<{ notebook: Notebook; file: DiskFile }> {
  const path = await realpath(name);
  const stamp = await stampOf(path);
  const bytes = await readBytes(path);
  return { notebook: readNotebook(bytes), file: { path, stamp, digest: digestOf(bytes) } };
}

export async function writeNotebookFile(path: string, text: string): Promise<DiskFile> {
  checkSize(Buffer.byteLength(text));
  await writeWhole(path, text);
  // No stamp, since by now it could be that of another program's write.
  return { path: await realpath(path), stamp: "", digest: digestOf(text) };
}

/** Undefined while the file holds what it did, however often it has been touched or put back. */
export async function compareWithDisk(file: DiskFile): Promise<DiskChange | undefined> {
  const stamp = await stampOf(file.path);
  if (stamp === file.stamp) return undefined;
  if (!existsSync(file.path)) return { kind: "deleted" };
  const digest = await readBytes(file.path).then(digestOf, () => stamp);
  return digest === file.digest ? undefined : { kind: "changed", digest };
}
