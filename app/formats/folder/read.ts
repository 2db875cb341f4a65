// A folder as one value: a model's weights, or else a tree with a member for each data file.
import { readdirSync } from "node:fs";
import { basename, extname } from "node:path";
import { FILES, FOLDER_MARK } from "../../protocol/folder-files.ts";
import { counted, countText } from "../../text/numbers.ts";
import { isObject, setMember } from "../../torch/members.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { withEagerAllowance } from "../encoded/lazy.ts";
import { type Extras, noteOptionalExtra } from "../extras.ts";
import { checkedOptions } from "../file-call.ts";
import { type Format, type Options, within } from "../format.ts";
import { ALL_READ_OPTIONS, isNamedAsData, withoutExtension } from "../formats.ts";
import { listed, warn, withOneProgress } from "../io/progress.ts";
import { unread, withHidden } from "../members.ts";
import { withNotes } from "../provenance.ts";
import { type DataRead, FileReader, reasonOf, throwIfFatal } from "./file-reader.ts";
import { modelAmong, setIndexedBy, shardNamed } from "./names.ts";
import {
  type Entry,
  type FileEntry,
  type FolderEntry,
  TooLargeError,
  entriesUnder,
  walkFolder,
} from "./walk.ts";
import { inWrittenOrder } from "./written-order.ts";

/** A folder with more is no dump, and every one of them would have to be read. */
const MOST_OTHER_FILES = 5000;
const MOST_WARNINGS = 10;

export interface FolderContents {
  readonly value: object;
  /** Everything under the folder. */
  readonly entries: readonly Entry[];
  /** For a model, how its weights were read, and the path of their file, index or first shard. */
  readonly weights?: DataRead & { readonly path: string };
  /** Of the members of a tree. */
  readonly formats: readonly Format[];
  readonly lateExtras?: () => Extras;
}

const isFile = (entry: Entry): entry is FileEntry => entry.kind === "file" || entry.kind === "store";

function checkIsDump(tree: FolderEntry): FolderEntry {
  const others = [...entriesUnder(tree)].filter(
    ({ kind, name }) => kind === "file" && !isNamedAsData(name) && ![".json", ".txt"].includes(extname(name)),
  );
  if (others.length <= MOST_OTHER_FILES) return tree;
  throw new TooLargeError(
    `it holds more than the limit of ${countText(MOST_OTHER_FILES)} files that are not named as data; name a folder inside it`,
  );
}

/** What lies in the folders beside a model's weights never keeps those from opening. */
export function listTree(path: string): FolderEntry {
  const mainFile = modelAmong(readdirSync(path))?.weights;
  try {
    return checkIsDump(walkFolder(path, { mainFile }));
  } catch (error) {
    if (mainFile === undefined || !(error instanceof TooLargeError)) throw error;
    return walkFolder(path, { mainFile, whyShallow: "the model's folders hold too many files" });
  }
}

/** A file's name without its extension, unless another member would then have the same. */
function keysOf(entries: readonly Entry[]): Map<Entry, string> {
  const setOf = ({ name }: Entry): string => shardNamed(name)?.set ?? setIndexedBy(name) ?? name;
  const shortOf = (entry: Entry): string =>
    entry.kind === "folder" ? entry.name : withoutExtension(setOf(entry));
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

class FolderReader {
  readonly formats = new Set<Format>();
  /** The names of the files that a tree has no member for. */
  readonly setAside: string[] = [];
  /** The paths of the files that have been read as parts of others. */
  readonly #parts = new Set<string>();
  readonly #data = new Map<Entry, unknown>();

  constructor(
    private readonly files: FileReader,
    private readonly isModel: boolean,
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
    const keys = keysOf(members);
    const tree = objectOf(members.map((entry) => [keys.get(entry)!, this.#data.get(entry)]));
    withNotes(tree, { order: inWrittenOrder(members).map((entry) => keys.get(entry)!) });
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
      return this.#readFile(entry);
    } catch (error) {
      const reason = reasonOf(error);
      this.files.warn(entry.path, `not read, because ${reason}`);
      return { value: this.files.unread(entry, reason) };
    }
  }

  #readFile(file: FileEntry): DataRead | undefined {
    const name = this.files.nameOf(file.path);
    const found = this.files.data(file, this.isModel ? `${FILES}.${name}` : withoutExtension(name));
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

function report(warnings: ReadonlyMap<string, readonly string[]>): void {
  const quoted = (names: readonly string[]): string[] => names.map((name) => JSON.stringify(name));
  const all = [...warnings];
  for (const [warning, names] of all.slice(0, MOST_WARNINGS)) warn(`${listed(quoted(names), 3)}: ${warning}`);
  const rest = new Set(all.slice(MOST_WARNINGS).flatMap(([, names]) => names));
  if (rest.size > 0) warn(`there are other warnings, for ${listed(quoted([...rest]), 3)}`);
}

/** Each option goes to the files whose format takes it. */
export function readFolder(path: string, options: Options): FolderContents {
  const tree = listTree(path);
  const entries = [...entriesUnder(tree)];
  const all = entries.filter(isFile);
  const files = new FileReader(path, all, checkedOptions(options, [...new Set(ALL_READ_OPTIONS)]));
  const model = modelAmong(tree.entries.map(({ name }) => name));
  const main = tree.entries.find(({ name }) => name === model?.weights);
  const reader = new FolderReader(files, main !== undefined);

  const read = (): Pick<FolderContents, "value" | "weights"> => {
    if (model && main) {
      const weights = { ...within(`file "${main.name}"`, () => files.weights(main.path)), path: main.path };
      return { weights, value: reader.model(tree, weights, main.path, model.others) };
    }
    const value = reader.tree(tree);
    if (!value) throw new Error("it is a folder with no data file in it");
    const { setAside } = reader;
    if (setAside.length > 0)
      warn(
        `${counted(setAside.length, "file")} without tensors, kept under ${FILES}: ${listed(setAside, 3)}`,
      );
    return { value };
  };
  const bytes = all.reduce((sum, { size }) => sum + size, 0);
  const contents = withOneProgress(`Reading ${basename(path)}`, bytes, () => withEagerAllowance(read));
  report(files.warnings);
  noteOptionalExtra(FOLDER_MARK, true);
  return { ...contents, entries, formats: [...reader.formats], lateExtras: files.lateExtras };
}
