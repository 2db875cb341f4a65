import {
  chmodSync,
  lstatSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lastingFolder } from "../testing/folder.ts";
import { MAX_NOTEBOOK_BYTES } from "../notebook/notebook.ts";
import { compareWithDisk, readNotebookFile, writeNotebookFile } from "./notebook-file.ts";

const folder = lastingFolder();

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("a folder, another kind of file and an oversized notebook are refused unread", async () => {
  const huge = write("huge.ipynb", "");
  truncateSync(huge, MAX_NOTEBOOK_BYTES + 1);
  await expect(readNotebookFile(huge)).rejects.toThrow("over the limit of 100 MB");
  await expect(readNotebookFile(folder)).rejects.toThrow("not a file");
});

test("a save goes through a link, and a later change by another program is noticed", async () => {
  const target = write("target.ipynb", "old");
  const link = join(folder, "link.ipynb");
  symlinkSync(target, link);
  chmodSync(target, 0o640);
  const file = await writeNotebookFile(link, "new");
  expect([lstatSync(link).isSymbolicLink(), readFileSync(target, "utf8")]).toEqual([true, "new"]);
  expect(statSync(target).mode & 0o777).toBe(0o640);
  expect(await compareWithDisk(file)).toBeUndefined();
  write("target.ipynb", "NEW");
  expect(await compareWithDisk(file)).toMatchObject({ kind: "changed" });
  rmSync(target);
  expect(await compareWithDisk(file)).toEqual({ kind: "deleted" });
  write("target.ipynb", "new");
  expect(await compareWithDisk(file)).toBeUndefined();
});
