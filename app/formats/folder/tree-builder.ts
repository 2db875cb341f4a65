// Gives each of a folder's files its place: a member of the tree, a part of another file, or one of `__files__`.
import { basename, dirname, join } from "node:path";
import { FILES } from "../../protocol/folder-files.ts";
import { isObject, setMember } from "../../torch/members.ts";
import { withKeyKinds } from "../dictionaries.ts";
import type { Format } from "../format.ts";
import { withoutExtension } from "../formats.ts";
import { unread, withHidden } from "../members.ts";
import { withNotes } from "../provenance.ts";
import { type DataRead, type FileReader, reasonOf, throwIfFatal } from "./file-reader.ts";
import { modelAmong, setIndexedBy, setOf, shardNamed } from "./names.ts";
import { type Entry, type FileEntry, type FolderEntry, isFile } from "./walk.ts";

/** A file's name without its extension, unless another member would then have the same. */
function keysOf(entries: readonly Entry[], sets: ReadonlySet<Entry>): Map<Entry, string> {
  const shortOf = (entry: Entry): string =>
    entry.kind === "folder" ? entry.name : withoutExtension(sets.has(entry) ? setOf(entry.name) : entry.name);
  const owners = new Map<string, Set<string>>([[FILES, new Set([""])]]);
  for (const entry of entries)
    for (const key of [shortOf(entry), entry.name])
      owners.set(key, (owners.get(key) ?? new Set()).add(entry.name));
  const longOf = ({ name }: Entry): string => (name === FILES ? `${name}/` : name);
  return new Map(
    entries.map((entry) => [entry, owners.get(shortOf(entry))!.size > 1 ? longOf(entry) : shortOf(entry)]),
  );
}

function objectOf(members: Iterable<[string, unknown]>): object {
  const object = {};
  for (const [key, value] of members) setMember(object, key, value);
  return withKeyKinds(object);
}

export class TreeBuilder {
  readonly formats = new Set<Format>();
  /** The names of the files that a tree has no member for. */
  readonly setAside: string[] = [];
  /** The paths of the files that have been read as parts of others. */
  readonly #parts = new Set<string>();
  /** The files that were read with their shards. */
  readonly #sets = new Set<Entry>();
  /** The paths, as one file, of the shards that do not join. */
  readonly #unjoined = new Set<string>();
  readonly #data = new Map<Entry, unknown>();

  constructor(
    private readonly files: FileReader,
    private readonly isModel: boolean,
    private readonly orders: ReadonlyMap<FolderEntry, readonly Entry[]>,
  ) {}

  /** Gives the weights their `__files__`. */
  model(folder: FolderEntry, { value, parts }: DataRead, path: string, others: readonly string[]): object {
    if (!isObject(value) || Object.hasOwn(value, FILES)) throw new Error("its weights are not a state dict");
    for (const part of [path, ...parts]) this.#parts.add(part);
    const spare = folder.entries.filter(
      (entry): entry is FileEntry =>
        isFile(entry) && others.includes(entry.name) && !this.#parts.has(entry.path),
    );
    for (const file of spare) {
      this.#data.set(file, this.files.unread(file, `the weights are taken from ${basename(path)}`));
      this.files.warn(file.path, `not read, because the weights are taken from ${basename(path)}`);
    }
    const entries = this.#readData(folder.entries.filter((entry) => !this.#parts.has(entry.path)));
    return withHidden(value, FILES, objectOf(entries.map((entry) => [entry.name, this.#valueOf(entry)])));
  }

  /** Undefined if there is no data under it. */
  tree(folder: FolderEntry): object | undefined {
    const entries = this.#readData(folder.entries);
    const [members, others] = [true, false].map((isData) =>
      entries.filter((each) => this.#data.has(each) === isData),
    );
    if (members.length === 0) return undefined;
    const keys = keysOf(members, this.#sets);
    const tree = objectOf(members.map((entry) => [keys.get(entry)!, this.#data.get(entry)]));
    withNotes(tree, {
      order: (this.orders.get(folder) ?? members).flatMap((entry) => keys.get(entry) ?? []),
    });
    this.setAside.push(...others.map(({ path }) => this.files.nameOf(path)));
    return withHidden(tree, FILES, objectOf(others.map((entry) => [entry.name, this.#valueOf(entry)])));
  }

  /** Gives the entries that are not parts of others. An index comes before the shards that it claims. */
  #readData(entries: readonly Entry[]): Entry[] {
    const indexes = entries.filter(({ name }) => setIndexedBy(name));
    const order = (kind: boolean): Entry[] => entries.filter((entry) => (entry.kind === "folder") === kind);
    for (const entry of new Set([...indexes, ...order(false), ...order(true)])) {
      if (this.#parts.has(entry.path) || this.#data.has(entry)) continue;
      const found = this.#readEntry(entry);
      if (found) this.#data.set(entry, found.value);
    }
    return entries.filter((entry) => this.#data.has(entry) || !this.#parts.has(entry.path));
  }

  #readEntry(entry: Entry): { value: unknown } | undefined {
    if (entry.kind === "folder") {
      const value = this.#innerModel(entry) ?? this.tree(entry);
      return value && { value };
    }
    if (entry.kind === "refused") {
      const { path, reason, description } = entry;
      this.files.warn(path, `not read, because ${reason}`);
      return description ? undefined : { value: unread(reason) };
    }
    try {
      return shardNamed(entry.name) ? this.#readShard(entry) : this.#readFile(entry);
    } catch (error) {
      const reason = reasonOf(error);
      this.files.warn(entry.path, `not read, because ${reason}`);
      return { value: this.files.unread(entry, reason) };
    }
  }

  /** With the rest of its set, or else alone. */
  #readShard(file: FileEntry): DataRead | undefined {
    const set = join(dirname(file.path), setOf(file.name));
    try {
      if (!this.#unjoined.has(set)) return this.#readFile(file);
    } catch (error) {
      this.files.warn(set, `its shards are listed apart, because ${reasonOf(error)}`);
      this.#unjoined.add(set);
    }
    return this.#readFile(file, true);
  }

  #readFile(file: FileEntry, isAlone = false): DataRead | undefined {
    const name = this.files.nameOf(file.path);
    const found = this.files.data(file, this.isModel ? `${FILES}.${name}` : withoutExtension(name), isAlone);
    if (!isAlone && setOf(file.name) !== file.name) this.#sets.add(file);
    if (found) this.formats.add(found.format);
    for (const part of found?.parts ?? []) this.#parts.add(part);
    return found;
  }

  /** One whose weights cannot be read is a tree, in which they say why. */
  #innerModel(folder: FolderEntry): object | undefined {
    const model = modelAmong(folder.entries.map(({ name }) => name));
    const file = folder.entries.find(({ name }) => name === model?.weights);
    if (!model || file?.kind !== "file") return undefined;
    let weights: DataRead | undefined;
    try {
      weights = this.#readFile(file);
    } catch (error) {
      throwIfFatal(error);
    }
    const isStateDict = isObject(weights?.value) && !Object.hasOwn(weights.value, FILES);
    return weights && isStateDict ? this.model(folder, weights, file.path, model.others) : undefined;
  }

  #valueOf(entry: Entry): unknown {
    if (this.#data.has(entry)) return this.#data.get(entry);
    if (entry.kind === "folder")
      return objectOf(entry.entries.map((each) => [each.name, this.#valueOf(each)]));
    if (entry.kind !== "refused") return this.files.other(entry);
    return unread(
      entry.reason,
      {},
      entry.description === undefined ? undefined : { type: entry.description },
    );
  }
}
