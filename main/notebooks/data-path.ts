import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, parse, relative, sep } from "node:path";
import { loadedPaths } from "../../app/notebook/load-paths.ts";
import type { Notebook } from "../../app/notebook/notebook.ts";
import type { SavedNotebook } from "../../app/protocol/ipc.ts";

const resolveLinks = (folder: string): string => (existsSync(folder) ? realpathSync(folder) : folder);

export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}

/**
 * How a notebook in `folder` names a data file. The path is relative, so that the two can move together, unless they
 * share no more than the root or the home folder: such a file stays where it is when the notebook moves.
 */
export function dataPathFrom(folder: string, path: string): string {
  // A saved notebook knows its folder by its real path. The file's own link stays, as it may be pointed at a newer file.
  const target = isInside(folder, path) ? path : join(resolveLinks(dirname(path)), basename(path));
  let shared = folder;
  while (!isInside(shared, target)) shared = dirname(shared);
  if (shared !== folder && (shared === parse(shared).root || isInside(shared, homedir()))) return path;
  // A leading tilde would stand for the home folder.
  return relative(folder, target).replace(/^~/, "./~");
}

/**
 * The relative paths in a notebook's calls of `torch.load` that a move between two folders has made wrong. One that finds a
 * file in the new folder stays, since a copy may be meant for that folder's data, unless the notebook had no file before.
 */
export function movedPaths(
  { cells }: Notebook,
  before: string,
  after: string,
  isFirstSave: boolean,
): SavedNotebook["movedPaths"] {
  if (resolveLinks(before) === resolveLinks(after)) return [];
  const paths = new Set(cells.flatMap(({ type, source }) => (type === "code" ? loadedPaths(source) : [])));
  return [...paths]
    .filter((path) => !isAbsolute(path) && !path.startsWith("~/") && existsSync(join(before, path)))
    .filter((path) => isFirstSave || !existsSync(join(after, path)))
    .map((from) => ({ from, to: dataPathFrom(after, join(before, from)) }));
}
