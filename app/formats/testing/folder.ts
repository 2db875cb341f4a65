import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { torch } from "../../library/torch.ts";
import { lastingFolder } from "../../testing/folder.ts";
import { setBaseDirectory } from "../../torch/host.ts";

/** A folder for one test file, at which paths given to `torch` start. */
export let folder: string;

/** For each test file that shares a process, since this module is then loaded only once. */
export function renewFolder() {
  folder = lastingFolder();
  setBaseDirectory(folder);
}

renewFolder();

export const inFolder = (name) => join(folder, name);

export function loaded(name, bytes) {
  writeFileSync(inFolder(name), bytes);
  return torch.load(name);
}

export function saved(name, value, options) {
  torch.save(value, name, options);
  return readFileSync(inFolder(name));
}

export const fixture = (name) => readFileSync(join(import.meta.dirname, name));

/** The value with each tensor as its type, shape and elements. */
export function plainly(value) {
  if (torch.isTensor(value)) return [value.dtype, value.shape, value.tolist()];
  if (Array.isArray(value)) return value.map(plainly);
  const isPlain = value?.constructor === Object;
  return isPlain
    ? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plainly(member)]))
    : value;
}
