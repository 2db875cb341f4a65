// Reads the files of one folder in turn, and keeps what they say besides their values.
import { basename, relative } from "node:path";
import { faultOf } from "../../torch/native/addon.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { type Extras, noteExtrasOf, renamedExtras } from "../extras.ts";
import { fileFor } from "../folders.ts";
import { type Format, NoTensorError, type Options } from "../format.ts";
import { formatToRead, indexed, isNamedAsData, unindexed } from "../formats.ts";
import { hdf5 } from "../hdf5/format.ts";
import { jpeg, png } from "../image/format.ts";
import { withOpenFile } from "../io/open-file.ts";
import { warningsOf } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { causeOf } from "../io/system-error.ts";
import { type Unread, unread } from "../members.ts";
import { table } from "../table/format.ts";
import { setIndexedBy, shardNamed } from "./names.ts";
import { readOtherFile, unreadFile } from "./other-files.ts";
import type { FileEntry } from "./walk.ts";

export interface DataRead {
  readonly format: Format;
  readonly value: unknown;
  /** The paths of the other files that are part of it. */
  readonly parts: readonly string[];
}

/** A Stop or a lack of memory is no fault of one file. */
export function throwIfFatal(error: unknown): void {
  if (["stopped", "memory"].includes(faultOf(error) as string)) throw error;
}

export function reasonOf(error: unknown): string {
  throwIfFatal(error);
  return causeOf(error as Error);
}

function formatOfFile(source: Source): Format {
  const name = basename(source.path);
  return setIndexedBy(name) ? indexed : shardNamed(name) ? unindexed : formatToRead(source);
}

/** Each holds a descriptor or two. */
const MOST_MAPPED = 256;
/** An image is decoded whole as it is read. */
const MOST_IMAGE_BYTES = 2 ** 30;

/**
 * Each file counts as a set with all that are smaller. So the smallest are read into memory, up to the size of one file
 * that would be, and of the others only the largest are mapped. An index decides for its shards, so it counts as the whole.
 */
function keepingsOf(files: readonly FileEntry[]): Map<FileEntry, [setSize: number, mayHold: boolean]> {
  const whole = files.reduce((sum, { size }) => sum + size, 0);
  let total = 0;
  return new Map(
    files
      .toSorted((a, b) => a.size - b.size)
      .map((file, place) => {
        total += file.size;
        return [file, [setIndexedBy(file.name) ? whole : total, place >= files.length - MOST_MAPPED]];
      }),
  );
}

export class FileReader {
  /** By each warning, the files that gave it. */
  readonly warnings = new Map<string, string[]>();
  readonly #late: (() => Extras)[] = [];
  readonly #keepings: ReturnType<typeof keepingsOf>;
  #imageBytes = 0;

  constructor(
    private readonly root: string,
    files: readonly FileEntry[],
    private readonly options: Options,
  ) {
    this.#keepings = keepingsOf(files);
  }

  get lateExtras(): (() => Extras) | undefined {
    return this.#late.length > 0 ? () => this.#late.flatMap((read) => read()) : undefined;
  }

  nameOf(path: string): string {
    return relative(this.root, path);
  }

  warn(path: string, warning: string): void {
    const names = this.warnings.get(warning) ?? [];
    names.push(this.nameOf(path));
    this.warnings.set(warning, names);
  }

  /** A model's weights, exactly as if their file had been named. */
  weights(path: string): DataRead {
    return withOpenFile(path, (source) => this.#read(source, formatOfFile(source)));
  }

  /**
   * Undefined for a file that is neither named as data nor starts as it does. It throws if one that is cannot be read.
   * `place` is its name in the tree. A shard comes with its set, unless it `isAlone`.
   */
  data(file: FileEntry, place: string, isAlone = false): DataRead | undefined {
    const isNamed = file.kind === "store" || isNamedAsData(file.name) || !!setIndexedBy(file.name);
    let found: DataRead | undefined;
    const read = (source: Source): void => {
      const format = isAlone
        ? formatToRead(source)
        : isNamed
          ? formatOfFile(source)
          : this.#formatOfUnnamed(source);
      found = format && noteExtrasOf(place, () => this.#read(source, format));
    };
    for (const warning of warningsOf(() => this.#open(file, read))) this.warn(file.path, warning);
    if (found) this.#addLate(file, place, found);
    return found;
  }

  other(file: FileEntry): unknown {
    try {
      return this.#open(file, readOtherFile);
    } catch (error) {
      return this.unread(file, reasonOf(error));
    }
  }

  /** With the file's bytes, if they can be had and are all that it holds. */
  unread(file: FileEntry, reason: string): Unread {
    try {
      return file.kind === "store"
        ? unread(reason)
        : this.#open(file, (source) => unreadFile(source, reason));
    } catch (error) {
      return unread(reasonOf(error));
    }
  }

  #open<Result>(file: FileEntry, body: (source: Source) => Result): Result {
    if (file.kind === "store") return withOpenFile(fileFor(file.path), body);
    return withOpenFile(file.path, body, ...this.#keepings.get(file)!);
  }

  /** Any text may be called .txt, so one is a table only if it is plainly of numbers. */
  #formatOfUnnamed(source: Source): Format | undefined {
    try {
      const format = formatToRead(source);
      if (format !== table) return format === indexed ? undefined : format;
      let matrix: unknown;
      const doubts = warningsOf(() => (matrix = table.read(source, this.#optionsFor(table))));
      return doubts.length === 0 && (matrix as Tensor).numel() > 0 ? table : undefined;
    } catch (error) {
      throwIfFatal(error);
      return undefined;
    }
  }

  #optionsFor({ readOptions = [] }: Format): Options {
    return Object.fromEntries(Object.entries(this.options).filter(([name]) => readOptions.includes(name)));
  }

  #read(source: Source, format: Format): DataRead {
    const options = this.#optionsFor(format);
    const isImage = format === png || format === jpeg;
    if (isImage && this.#imageBytes > MOST_IMAGE_BYTES)
      throw new Error("the folder's images are over the limit of 1 GiB once decoded");
    let value: unknown;
    try {
      value = format.read(source, options);
    } catch (error) {
      if (!format.readOther || !(error instanceof NoTensorError)) throw error;
      value = format.readOther(source, options);
    }
    if (isImage) this.#imageBytes += (value as Tensor).numel() * (value as Tensor).elementSize();
    // A file that HDF5 links to may hold more than what is linked.
    return { format, value, parts: format === hdf5 ? [] : (format.shards?.(source) ?? []) };
  }

  /** These count even against a folder of other formats, since they hold such data as a table's text. */
  #addLate(file: FileEntry, place: string, { format, value }: DataRead): void {
    const { readExtras } = format;
    if (!readExtras) return;
    this.#late.push(() => {
      const extras = this.#open(file, (source) => readExtras(source, this.#optionsFor(format), value));
      return renamedExtras(place, extras).map(([name, extra, scope]) =>
        scope === "oneFormat" ? [name, extra] : [name, extra, scope],
      );
    });
  }
}
