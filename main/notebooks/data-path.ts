import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, parse, relative, sep } from "node:path";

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
