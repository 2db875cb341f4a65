// The entries of a .pt2 archive, without the folder that PyTorch puts them all in.
import { noteExtra } from "../extras.ts";
import { startsWith } from "../format.ts";
import type { Source } from "../io/source.ts";
import { bytesOf } from "../members.ts";
import { readPyTorch } from "../pytorch/read.ts";
import { ZipArchive } from "../zip/archive.ts";

/** Entries that tell how the archive is laid out, or are different in each save. */
const BOOKKEEPING =
  /^(byteorder|version|archive_(format|version)|\.data\/.*|\.format_version|\.storage_alignment)$/;

export class Package {
  readonly names: readonly string[];
  readonly isBigEndian: boolean;
  private readonly archive: ZipArchive;
  private readonly folder: string;
  private readonly unused: Set<string>;
  private readonly read = new Map<string, unknown>();

  constructor(file: Source) {
    const archive = (this.archive = new ZipArchive(file));
    const folder = /^[^/]*\//.exec(archive.names.at(0) ?? "")?.[0] ?? "";
    this.folder = archive.names.every((name) => name.startsWith(folder)) ? folder : "";
    this.names = archive.names.map((name) => name.slice(this.folder.length));
    this.unused = new Set(this.names);
    this.isBigEndian =
      this.unused.has("byteorder") && this.use("byteorder", (entry) => startsWith(entry.head(3), "big"));
  }

  use<Result>(name: string, body: (entry: Source) => Result): Result {
    this.unused.delete(name);
    return this.archive.use(this.folder + name, body);
  }

  /** Reads an entry once for each `way` of reading it, so that tied weights share it. */
  shared<Result>(way: string, name: string, body: (entry: Source) => Result): Result {
    const key = `${way} of ${name}`;
    if (!this.read.has(key)) this.read.set(key, this.use(name, body));
    return this.read.get(key) as Result;
  }

  /** An entry from `torch.save` or `pickle`. One with nothing to hold is empty. */
  saved(name: string): unknown {
    return this.shared("the value", name, (entry) => (entry.size > 0 ? readPyTorch(entry) : {}));
  }

  /** The graphs, the sample inputs and the user's own files. */
  noteUnused(): void {
    for (const name of this.unused)
      if (!BOOKKEEPING.test(name)) noteExtra(name, () => this.use(name, bytesOf));
  }
}
