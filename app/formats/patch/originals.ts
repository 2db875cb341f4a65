// The files that were loaded, held so that they can be copied even after they are replaced or deleted.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Tensor } from "../../torch/tensor.ts";
import { isHousekeeping } from "../folder/names.ts";
import { withCleanup } from "../io/cleanup.ts";
import { SMALLEST_MAPPED, withOpenFile } from "../io/open-file.ts";
import { replaceFile } from "../io/replace-file.ts";
import { Source } from "../io/source.ts";
import { removeTemporary, temporaryBeside } from "../io/temporary-files.ts";
import { type Splice, writeCopy } from "./splices.ts";

/** Each held file of a large set takes a descriptor. Those of a larger set are read when they are saved. */
const MOST_HELD = 500;
const SMALLEST_HELD_OPEN = 2 ** 20;
const HEAD = /\.index\.json$|\/config\.json$/;
/** What lies beside a model's weights and belongs to it: its configuration, tokenizer, code and licence. */
const COMPANION = /(?<!\.index)\.(json|txt|model|tiktoken|jinja|py|md|yaml)$|^LICENSE/i;

const statusOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

/** Files, and links to folders. What other programs keep for themselves, such as .git, is no part of a model. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return isHousekeeping(entry.name) ? [] : filesUnder(path);
    const status = statusOf(path);
    return status?.isFile() || status?.isDirectory() ? [path] : [];
  });
}

function companionsIn(folder: string): string[] {
  if (!existsSync(join(folder, "config.json"))) return [];
  const paths = readdirSync(folder).flatMap((name) => (COMPANION.test(name) ? join(folder, name) : []));
  return paths.filter((path) => statusOf(path)?.isFile());
}

const isAsBefore = (now: Stats | undefined, before: Stats): boolean =>
  now?.ino === before.ino && now.size === before.size && now.mtimeMs === before.mtimeMs;

interface Original {
  readonly status: Stats;
  bytes?: Tensor;
}

export class Originals {
  /** Whether they are saved as a folder. */
  readonly isSet: boolean;
  readonly #opened: string;
  readonly #folder: string;
  readonly #files = new Map<string, Original>();
  /** The links to folders that none of the files is reached through, and where each leads. */
  readonly #links = new Map<string, string>();
  readonly #setSize: number;

  /** `opened` is the file or folder that the user named, and `paths` are the files that were read for it. */
  constructor(opened: string, paths: readonly string[]) {
    const isFolder = statusOf(opened)?.isDirectory() ?? false;
    this.isSet = isFolder || paths.length > 1;
    this.#opened = opened;
    this.#folder = isFolder ? opened : dirname(opened);
    const others = this.isSet && paths.length > 0 ? (isFolder ? filesUnder : companionsIn)(this.#folder) : [];
    for (const path of new Set([...paths, ...others])) {
      const status = statSync(path);
      if (status.isFile()) this.#files.set(path, { status });
      else if (!paths.some((read) => read.startsWith(`${path}/`))) this.#links.set(path, realpathSync(path));
    }
    this.#setSize = [...this.#files.values()].reduce((sum, { status }) => sum + status.size, 0);
    for (const path of [...this.#files.keys()].slice(0, MOST_HELD)) this.hold(path);
  }

  /** A name for a copy of the set to start from. Files that share their folder with others get one within it. */
  get folderName(): string {
    const hasOwnFolder = this.#opened === this.#folder || this.#files.has(join(this.#folder, "config.json"));
    return hasOwnFolder ? this.#folder : join(this.#folder, basename(this.#opened).split(".")[0]);
  }

  /** Whether it is one of the files. If so, it is held from now on. */
  hold(path: string): boolean {
    const file = this.#files.get(path);
    if (file) file.bytes = this.#bytesOf(path);
    return file !== undefined;
  }

  sourceOf(path: string): Source {
    return Source.ofBytes(this.#bytesOf(path), path);
  }

  /** A large file's tensors are read from it as they are needed, so they would be a mixture of two versions. */
  checkIntact(): void {
    if (this.#setSize < SMALLEST_MAPPED) return;
    for (const [path, { status }] of this.#files) {
      const now = statusOf(path);
      if (status.size >= SMALLEST_HELD_OPEN && now?.ino === status.ino && !isAsBefore(now, status))
        throw new Error(
          `another program has overwritten ${basename(path)}, so the version that you edited is gone. Choose Reload and keep my edits, and then save`,
        );
    }
  }

  /** The names of the files that another program has changed, and that saving to `target` would replace. */
  newerAt(target: string, edited: Iterable<string>): string[] {
    const isReplaced = this.isSet && this.#standsForSet(target, edited);
    return [...this.#files].flatMap(([path, { status }]) => {
      const now = isReplaced || resolve(path) === resolve(target) ? statusOf(path) : undefined;
      return now && !isAsBefore(now, status) ? basename(path) : [];
    });
  }

  /** Gives the path by which the copy opens. Saving a set over itself leaves alone the files that need no change. */
  saveTo(target: string, splices: ReadonlyMap<string, readonly Splice[]>): string {
    const paths = [...this.#files.keys()];
    const copy = (path: string, to: string, beforeRename?: () => void): void =>
      replaceFile(to, (sink) => writeCopy(sink, this.sourceOf(path), splices.get(path) ?? []), beforeRename);
    if (!this.isSet) {
      copy(paths[0], target);
      return target;
    }
    if (this.#standsForSet(target, splices.keys())) {
      const outdated = paths.filter(
        (path) => splices.has(path) || !isAsBefore(statusOf(path), this.#files.get(path)!.status),
      );
      // All are written before any is renamed, so a failure or a Cancel leaves the whole set as it was.
      const replaceFrom = (index: number): void => {
        if (index < outdated.length) copy(outdated[index], outdated[index], () => replaceFrom(index + 1));
      };
      replaceFrom(0);
      return this.#opened;
    }
    const status = statusOf(target);
    if (status && !(status.isDirectory() && readdirSync(target).length === 0))
      throw new Error(`${basename(target)} already exists. A set of files is saved as a new folder`);
    const temporary = temporaryBeside(target);
    withCleanup(
      () => removeTemporary(temporary),
      () => {
        for (const path of [...paths, ...this.#links.keys()]) {
          const to = join(temporary, relative(this.#folder, path));
          mkdirSync(dirname(to), { recursive: true });
          if (this.#links.has(path)) symlinkSync(this.#links.get(path)!, to);
          else copy(path, to);
        }
        renameSync(temporary, target);
      },
    );
    return join(target, relative(this.#folder, this.#opened));
  }

  /** A dialog for files cannot choose a folder, so the set's index, its config or an edited file will do. */
  #standsForSet(target: string, edited: Iterable<string>): boolean {
    const heads = [...this.#files.keys()].filter((path) => dirname(path) === this.#folder && HEAD.test(path));
    const names = [this.#folder, this.#opened, ...heads, ...edited];
    return existsSync(target) && names.some((own) => resolve(own) === resolve(target));
  }

  /** A small file is read into memory, and a large one is kept open. */
  #bytesOf(path: string): Tensor {
    const { status, bytes } = this.#files.get(path)!;
    if (bytes) return bytes;
    if (!isAsBefore(statusOf(path), status))
      throw new Error(`${basename(path)} has changed on disk since it was read`);
    return withOpenFile(
      path,
      (source) => source.packedBytes(),
      status.size < SMALLEST_HELD_OPEN ? 0 : this.#setSize,
    );
  }
}
