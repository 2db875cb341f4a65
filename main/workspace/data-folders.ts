// Which folders open as a tab without being asked to.
import { existsSync } from "node:fs";
import { opendir, readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { CONFIGS, isHousekeeping, modelAmong, PIPELINE_INDEX } from "../../app/formats/folder/names.ts";
import { folderFor, snapshotFor } from "../../app/formats/folders.ts";
import { isNotebookName } from "../../app/formats/notebook-file.ts";

const ARRAYS = /\.(npy|npz|pt|pth|safetensors)$/i;
const SCRIPTS = /\.(py|js|ts|sh)$/;
const MOST_SAMPLED = 300;

export async function isModelFolder(folder: string): Promise<boolean> {
  const path = snapshotFor(folder);
  if (existsSync(join(path, PIPELINE_INDEX))) return true;
  if (!CONFIGS.some((name) => existsSync(join(path, name)))) return false;
  return modelAmong(await readdir(path).catch(() => [])) !== undefined;
}

/**
 * By the first files that a search finds, level by level. A folder with a notebook or a Trainer's checkpoint in it is a
 * project, and so is one with a script at the top and its arrays further down.
 */
async function isDump(root: string): Promise<boolean> {
  const [folders, names, top] = [[root], [] as string[], [] as string[]];
  search: for (const folder of folders) {
    for await (const entry of await opendir(folder)) {
      if (isHousekeeping(entry.name)) continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else names.push(entry.name);
      if (folder === root) top.push(entry.name);
      if (names.length >= MOST_SAMPLED || folders.length >= 10 * MOST_SAMPLED) break search;
    }
  }
  const arrays = names.filter((name) => ARRAYS.test(name)).length;
  const isProject =
    names.some((name) => isNotebookName(name) || name === "trainer_state.json") ||
    (top.some((name) => SCRIPTS.test(name)) && top.filter((name) => ARRAYS.test(name)).length < 2);
  return !isProject && arrays > 1 && arrays >= 0.75 * names.length;
}

export async function isPlainlyData(path: string): Promise<boolean> {
  return (await isModelFolder(path)) || isDump(path).catch(() => false);
}

/** A dialog for files cannot choose a folder, so a store's metadata or a model's config stands for it. */
export async function folderStoodForBy(path: string): Promise<string> {
  const isConfig = [...CONFIGS, PIPELINE_INDEX].includes(basename(path));
  return isConfig && (await isModelFolder(dirname(path))) ? dirname(path) : folderFor(path);
}
