// The other files that a file names, such as its shards. None may lie outside its folder.
import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { within } from "../format.ts";
import { withOpenFile } from "./open-file.ts";
import type { Source } from "./source.ts";

/**
 * The folders in which a neighbour's real path may lie, each ending in a separator. The second is for a file that is
 * itself a link, as in Hugging Face's cache, where a model's files all lead to one folder of blobs.
 */
export function foldersOf(path: string): string[] {
  return [realpathSync(dirname(path)), dirname(realpathSync(path))].map((folder) => join(folder, sep));
}

/** The path of a file that `owner` names. That file may be missing. */
export function neighbourOf(owner: Source, name: string): string {
  const refusal = `it names ${JSON.stringify(name)}, which is not a file in its own folder`;
  if (isAbsolute(name) || name.includes("\0") || name.split(/[/\\]/).includes("..")) throw new Error(refusal);
  const path = join(dirname(owner.path), name);
  if (!statSync(path, { throwIfNoEntry: false })) return path;
  const real = realpathSync(path);
  if (foldersOf(owner.path).some((folder) => real.startsWith(folder))) return path;
  throw new Error(`${refusal}, but a link that leads out of it; put the file itself there`);
}

/** Reads each of these files, which are mapped if they are large together, or if their owner is. `kind` is what one is called, such as "shard". */
export function readNeighbours<Result>(
  owner: Source,
  names: Iterable<string>,
  kind: string,
  read: (source: Source, name: string) => Result,
): Map<string, Result> {
  const files = [...new Set(names)].map((name) => {
    const path = neighbourOf(owner, name);
    return { name, path, size: statSync(path, { throwIfNoEntry: false })?.size };
  });
  const missing = files.filter(({ size }) => size === undefined);
  if (missing.length > 0) {
    throw new Error(
      files.length === 1
        ? `its ${kind} "${missing[0].name}" is missing`
        : `${missing.length} of its ${files.length} ${kind}s are missing, the first of them "${missing[0].name}"`,
    );
  }
  const total = owner.isMapped ? Infinity : files.reduce((sum, { size = 0 }) => sum + size, 0);
  return new Map(
    files.map(({ name, path }) => [
      name,
      within(`${kind} "${name}"`, () => withOpenFile(path, (source) => read(source, name), total)),
    ]),
  );
}
