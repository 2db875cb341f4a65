// A file's objects, and the other files that they name.
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, relative } from "node:path";
import { neighbourOf } from "../io/neighbours.ts";
import type { Source } from "../io/source.ts";
import { Hdf5File } from "./file.ts";
import { isVirtual } from "./headers/dataset.ts";
import { ExternalLink, Objects, at } from "./objects.ts";
import { findSuperblock } from "./signature.ts";
import { ValueReader } from "./values.ts";
import { mappingsOf } from "./virtual.ts";

/** A virtual dataset's name for its own file. */
export const OWN_FILE = ".";

export class OpenedFile {
  readonly values: ValueReader;
  readonly objects: Objects;

  constructor(
    readonly source: Source,
    readonly file = new Hdf5File(source, findSuperblock(source)),
    isInFull = false,
  ) {
    this.values = new ValueReader(file, isInFull);
    this.objects = new Objects(file, this.values);
  }

  /** Of a file that it names, which must be in its folder. As in HDF5, a whole path that is gone counts by its last part. */
  pathOf(name: string): string {
    const { source } = this;
    let own = name;
    if (isAbsolute(name))
      own = existsSync(name)
        ? relative(realpathSync(dirname(source.path)), realpathSync(name))
        : basename(name);
    const path = neighbourOf(source, own);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
    throw new Error("that file is missing from its folder");
  }

  /** Of the files that its links and virtual datasets name, those that are there. */
  linkedPaths(): string[] {
    const { file, values } = this;
    const names = [...this.objects.byAddress.values()].flatMap((object) =>
      isVirtual(file.headers, object.address)
        ? at(object.path, () => mappingsOf(file, values.header(object))).map((each) =>
            each.file.replaceAll("%%", "%"),
          )
        : [...object.links.values()].flatMap((link) =>
            link instanceof ExternalLink ? [link.target[0]] : [],
          ),
    );
    return [...new Set(names)].flatMap((name) => {
      try {
        return [this.pathOf(name)];
      } catch {
        return [];
      }
    });
  }
}
