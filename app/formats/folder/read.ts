// A folder as one value: a model's weights, or else a tree with a member for each data file.
import { readdirSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { FILES, FOLDER_MARK } from "../../protocol/folder-files.ts";
import { counted, countText } from "../../text/numbers.ts";
import { withEagerAllowance } from "../encoded/lazy.ts";
import { type Extras, noteOptionalExtra } from "../extras.ts";
import { checkedOptions } from "../file-call.ts";
import { snapshotFor } from "../folders.ts";
import { type Format, type Options, within } from "../format.ts";
import { ALL_READ_OPTIONS, isNamedAsData } from "../formats.ts";
import { listed, warn, withOneProgress } from "../io/progress.ts";
import { type DataRead, FileReader } from "./file-reader.ts";
import { modelAmong, PIPELINE_INDEX } from "./names.ts";
import { TreeBuilder } from "./tree-builder.ts";
import { type Entry, type FolderEntry, TooLargeError, entriesUnder, isFile, walkFolder } from "./walk.ts";
import { writtenOrders } from "./written-order.ts";

/** A folder with more is no dump, and every one of them would have to be read. */
const MOST_OTHER_FILES = 5000;
const MOST_WARNINGS = 10;

export interface FolderContents {
  readonly value: object;
  /** Everything under the folder. */
  readonly entries: readonly Entry[];
  /** For a model, how its weights were read, and the path of their file, index or first shard. */
  readonly weights?: DataRead & { readonly path: string };
  /** For a tree, what the order of its files goes by. */
  readonly order?: "time" | "name";
  /** Of the members of a tree. */
  readonly formats: readonly Format[];
  readonly lateExtras?: () => Extras;
}

let hasRead = false;

/** Spares every other program a search of what it saves. */
export const isAnyFolderRead = (): boolean => hasRead;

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

function report(warnings: ReadonlyMap<string, readonly string[]>): void {
  const quoted = (names: readonly string[]): string[] => names.map((name) => JSON.stringify(name));
  const all = [...warnings];
  for (const [warning, names] of all.slice(0, MOST_WARNINGS)) warn(`${listed(quoted(names), 3)}: ${warning}`);
  const rest = new Set(all.slice(MOST_WARNINGS).flatMap(([, names]) => names));
  if (rest.size > 0) warn(`there are other warnings, for ${listed(quoted([...rest]), 3)}`);
}

/** Each option goes to the files whose format takes it. */
export function readFolder(path: string, options: Options): FolderContents {
  hasRead = true;
  const tree = listTree(snapshotFor(path));
  if (tree.path !== path && readdirSync(dirname(tree.path)).length > 1)
    warn(`of the revisions in ${basename(path)}, only the main one is read, snapshots/${tree.name}`);
  const entries = [...entriesUnder(tree)];
  const all = entries.filter(isFile);
  const files = new FileReader(tree.path, all, checkedOptions(options, [...new Set(ALL_READ_OPTIONS)]));
  const model = modelAmong(tree.entries.map(({ name }) => name));
  const main = tree.entries.find(({ name }) => name === model?.weights);
  const orders = writtenOrders(tree);
  const builder = new TreeBuilder(files, main !== undefined, orders);

  const read = (): Pick<FolderContents, "value" | "weights" | "order"> => {
    if (model && main) {
      const weights = { ...within(`file "${main.name}"`, () => files.weights(main.path)), path: main.path };
      return { weights, value: builder.model(tree, weights, main.path, model.others) };
    }
    const value = builder.tree(tree);
    if (!value) throw new Error("it is a folder with no data file in it");
    const { setAside } = builder;
    if (setAside.length > 0 && !setAside.includes(PIPELINE_INDEX))
      warn(
        `${counted(setAside.length, "file")} without tensors, kept under ${FILES}: ${listed(setAside, 3)}`,
      );
    return { value, order: orders.size > 0 ? "time" : "name" };
  };
  const bytes = all.reduce((sum, { size }) => sum + size, 0);
  const contents = withOneProgress(`Reading ${basename(path)}`, bytes, () => withEagerAllowance(read));
  report(files.warnings);
  noteOptionalExtra(FOLDER_MARK, true);
  return { ...contents, entries, formats: [...builder.formats], lateExtras: files.lateExtras };
}
