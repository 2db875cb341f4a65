// A store on disk. No link may lead out of it.
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from "node:fs";
import { dirname, join, sep } from "node:path";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { entry } from "../../torch/native/entry.ts";
import { allocate } from "../../torch/tensor.ts";
import { foldersOf } from "../io/neighbours.ts";
import { withOpenFile } from "../io/open-file.ts";
import { advance } from "../io/progress.ts";
import { bytesOf } from "../members.ts";
import { parseMetadata } from "./json.ts";
import type { Place } from "./store.ts";

const markRoutine = entry("markFileTime", "Tensor! output");

/** Whatever changes on disk from now on gets a later time. */
function markTime(): bigint {
  const time = allocate([1], "uint64", "cpu");
  markRoutine(time);
  return BigInt(toArray(time)[0]);
}

/** The folder that has this metadata file. */
export function folderOf(file: string): Place {
  const [allowed, loadedAt] = [foldersOf(file), markTime()];

  const follow = (folder: string, name: string): [path: string, status: Stats | undefined] => {
    const path = join(folder, name);
    const status = lstatSync(path, { throwIfNoEntry: false });
    if (!status?.isSymbolicLink()) return [path, status];
    const target = statSync(path, { throwIfNoEntry: false });
    if (!target) throw new Error(`${JSON.stringify(name)} is a link that leads nowhere`);
    const real = realpathSync(path);
    if (allowed.some((each) => join(real, sep).startsWith(each))) return [real, target];
    throw new Error(`${JSON.stringify(name)} is a link that leads out of the store; load what it leads to`);
  };

  const placeAt = (folder: string): Place => ({
    id: folder,
    metadata(name) {
      const [path, status] = follow(folder, name);
      if (!status) return undefined;
      if (!status.isFile()) throw new Error(`its ${name} is not a file`);
      advance(0);
      return parseMetadata(name, status.size, () => readFileSync(path));
    },
    list: () =>
      readdirSync(folder).map((name) => ({
        name,
        open() {
          const [path, status] = follow(folder, name);
          if (!status) throw new Error("it has gone, or its name is not UTF-8");
          if (status.isDirectory()) return placeAt(path);
          if (!status.isFile()) throw new Error("it is neither a file nor a folder");
          return () => withOpenFile(path, bytesOf);
        },
      })),
    hasFolder: (name) => follow(folder, name)[1]?.isDirectory() === true,
    chunkFiles: () => ({ paths: [folder, ...allowed], loadedAt }),
  });

  return placeAt(realpathSync(dirname(file)));
}
