import { realpathSync } from "node:fs";
import { faultOf } from "../../torch/native/addon.ts";
import { noteExtraBytes } from "../extras.ts";
import { flagOf, type Options } from "../format.ts";
import { withOpenFile } from "../io/open-file.ts";
import type { Source } from "../io/source.ts";
import { Hdf5File } from "./file.ts";
import { LinkedFiles, orCause } from "./linked.ts";
import { matlabConvention } from "./matlab.ts";
import { isNetcdf, netcdfConvention } from "./netcdf/convention.ts";
import { OpenedFile } from "./opened.ts";
import { findSuperblock, isMatlab } from "./signature.ts";
import type { Convention } from "./tree.ts";

/** A writer's flush may be caught halfway. */
const ATTEMPTS = 5;
const PAUSE_MILLISECONDS = 15;

/** Undefined for plain HDF5. */
function conventionOf({ source, objects, values }: OpenedFile): Convention | undefined {
  if (isMatlab(source.head(128))) return matlabConvention(objects, values);
  return isNetcdf(source.path, objects) ? netcdfConvention(objects, values) : undefined;
}

function withFile<Result>(source: Source, read: (opened: OpenedFile) => Result, isInFull = false): Result {
  const superblock = findSuperblock(source);
  for (let attempt = 1; ; attempt++) {
    if (attempt > 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MILLISECONDS);
    const file = new Hdf5File(source, superblock);
    try {
      const result = read(new OpenedFile(source, file, isInFull));
      if (!file.isUnsettled || attempt === ATTEMPTS) return result;
    } catch (error) {
      if (!file.space.isBeingWritten || faultOf(error) === "stopped") throw error;
      if (attempt < ATTEMPTS) continue;
      const advice = "it is marked as still being written, so load it again after its writer's next flush";
      throw new Error(`${(error as Error).message}; ${advice}`, { cause: error });
    }
  }
}

function readValue(source: Source, { isRaw = true, mayLeave = false, isInFull = false }): object {
  const { tree, value } = withFile(
    source,
    (opened) => {
      const [, reader] = new LinkedFiles(mayLeave).treeOf(opened, isRaw ? undefined : conventionOf(opened));
      return { tree: reader, value: reader.whole(opened.objects.root) as object };
    },
    isInFull,
  );
  tree.warnOfUnread();
  return value;
}

export function readHdf5(source: Source, options: Options, isInFull = false): object {
  const isRaw = flagOf(options, "raw", false);
  // MATLAB's user block holds only the time of saving, so it is not compared.
  if (!isMatlab(source.head(128)))
    noteExtraBytes("user block", source.part(0, findSuperblock(source), "the user block"));
  return readValue(source, { isRaw, mayLeave: true, isInFull });
}

export const readHdf5InFull = (source: Source, options: Options): object => readHdf5(source, options, true);

/** A file that is part of another format, and so may name no other. */
export const readEnclosedHdf5 = (source: Source): object => readValue(source, {});

/** The HDF5 files that it names, and those that they name. */
export function linkedPaths(source: Source): string[] {
  const namedBy = (each: Source): string[] => withFile(each, (opened) => opened.linkedPaths());
  const [waiting, seen] = [namedBy(source), new Set([realpathSync(source.path)])];
  const paths: string[] = [];
  // An array's iterator also visits what is added on the way.
  for (const path of waiting) {
    const real = realpathSync(path);
    const more = seen.has(real) || orCause(() => withOpenFile(path, namedBy));
    seen.add(real);
    if (!Array.isArray(more)) continue;
    paths.push(path);
    waiting.push(...more);
  }
  return paths;
}
