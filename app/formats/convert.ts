// Writes what one file holds in another format. It fails, writing nothing, where a tensor would be lost.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { type Extras, withExtras } from "./extras.ts";
import { checkedOptions, faultText, onFile, readFile } from "./file-call.ts";
import { warnOfOtherFiles } from "./folder/left-out.ts";
import { snapshotFor } from "./folders.ts";
import type { Format, Options } from "./format.ts";
import { extensionOf, formatToRead, formatToWrite } from "./formats.ts";
import { replaceFile } from "./io/replace-file.ts";
import type { Source } from "./io/source.ts";
import { save } from "./load.ts";
import { Losses, cannotHoldUnread, warnOfLeftOut } from "./losses.ts";
import {
  Unread,
  bytesOf,
  ATTRIBUTES,
  SeveralValuesError,
  asTensor,
  isNumbers,
  isTexts,
  withHidden,
} from "./members.ts";
import { isOfSet, singleOf } from "./safetensors/shard-plan.ts";
import { readWithNotes } from "./table/read.ts";
import { hasUnitRow } from "./table/write.ts";
import { formatAt, readWholeFile, type WholeFile } from "./whole-file.ts";
import { literal } from "../protocol/plain-text.ts";
import { squeeze } from "../torch/operations/reshaping.ts";
import { Tensor } from "../torch/tensor.ts";
import { addFlat, checkKeptSome, flatLeaves } from "./flatten.ts";

/**
 * Picks from a file's contents what a format of one array has a place for. With `hasColumns` it is for a table, which
 * also holds vectors and texts side by side.
 */
function pickArray(root: unknown, hasColumns: boolean, losses: Losses): unknown {
  if (Array.isArray(root) && root.every(isNumbers)) return root;
  const leaves = flatLeaves(root, "", losses);
  const tensors = new Map(leaves.map((leaf) => [leaf, leaf.isAttribute ? undefined : asTensor(leaf.value)]));
  const first = [...tensors.values()].find(Boolean);
  const members = new Map<string, unknown>();
  for (const [{ name, value, isAttribute }, tensor] of tensors) {
    const texts = hasColumns && isTexts(value) ? value : undefined;
    if (tensor) addFlat(members, name, tensor);
    else if (texts && name === `${ATTRIBUTES}.columns` && texts.length === first?.sizes[1])
      withHidden(first, "columns", texts);
    else if (texts && !isAttribute && (!first || first.sizes.join() === String(texts.length)))
      addFlat(members, name, texts);
    else losses.add(name, value, isAttribute);
  }
  checkKeptSome(members, leaves);
  const isNamedColumn = hasColumns && !members.has("") && (first?.ndim ?? 1) <= 1;
  if (members.size !== 1 || isNamedColumn) return members;
  // A grey image has a last dimension of 1.
  return hasColumns && first instanceof Tensor && first.ndim === 3 ? squeeze(first, 2) : first;
}

function copy(input: string, output: string): void {
  const bytes = readFile(input, bytesOf);
  onFile("save", "write", output, (path) => replaceFile(path, (sink) => sink.elements(bytes)));
}

function readAll(
  input: string,
  format: Format | undefined,
  options: Options,
  target: Format,
): [unknown, Extras] {
  const { readInFull, readOptions } = format ?? {};
  if (readInFull) {
    const isForTable = target.holdsOnly === "columns";
    return readFile(input, (source) =>
      withExtras(() => readInFull(source, checkedOptions(options, readOptions), isForTable)),
    );
  }
  const { value, extras } = readWholeFile(input, options, { needsTensor: false });
  return [value, extras];
}

/** With its folder's links resolved, but not its own, since a set goes by the names of its files. */
const inRealFolder = (path: string): string => join(realpathSync(dirname(path)), basename(path));

/** A save replaces all of a store, and one in shards every file of its set. */
function wouldReplace(input: string, output: string, isSharded: boolean): boolean {
  if (!existsSync(input) || !existsSync(dirname(output))) return false;
  if (existsSync(output) && join(realpathSync(input), sep).startsWith(join(realpathSync(output), sep)))
    return true;
  if (!isSharded) return false;
  const single = singleOf(inRealFolder(output));
  if (!formatAt(input)) return dirname(single) === realpathSync(snapshotFor(input));
  const shards = readFile(input, (source) => formatToRead(source).shards?.(source) ?? []).filter(existsSync);
  return [input, ...shards].some((file) =>
    [inRealFolder(file), realpathSync(file)].some((path) => isOfSet(single, path)),
  );
}

/** Gives `write` what the target has a place for, and warns of the rest. */
export function writeFitted(
  { value, extras, format }: Pick<WholeFile, "value" | "extras"> & { format?: WholeFile["format"] },
  target: Format,
  output: string,
  write: (picked: unknown) => void,
): void {
  const losses = new Losses(value);
  const picked = onFile("save", "write", output, () => {
    for (const [name, extra] of extras)
      if (extra instanceof Unread && extra.stored?.isArray) throw cannotHoldUnread(name, extra);
    if (!target.holdsOnly) return value;
    if (target !== format) return pickArray(value, target.holdsOnly === "columns", losses);
    losses.addHidden("", value);
    return value;
  });
  write(picked);
  losses.report();
  if (picked !== value) warnOfOtherFiles(value);
  const leftOut = new Set(extras.flatMap(([name, , scope]) => (scope ? [] : name)));
  warnOfLeftOut([...leftOut], "which the file holds apart from its data");
}

/** `options` are for reading, and `saveOptions` for writing. */
export function convert(input: string, output: string, options: Options, saveOptions: Options = {}): void {
  if (wouldReplace(input, output, "maxShardSize" in saveOptions || singleOf(output) !== output))
    throw new Error(`${input} cannot be converted into itself; name another file`);
  const target = onFile("save", "write", output, formatToWrite);
  const format = formatAt(input);
  const isSameKind =
    format === target && (format.extensions.length === 1 || extensionOf(input) === extensionOf(output));
  if (isSameKind && format.isCopied && Object.keys(options).length === 0) return copy(input, output);
  const readTable = (source: Source): [object, Options] =>
    readWithNotes(
      source,
      checkedOptions(options, format?.readOptions),
      target.holdsOnly,
      hasUnitRow(extensionOf(output)),
    );
  const [table, writeOptions] = format?.holdsOnly === "columns" ? readFile(input, readTable) : [];
  const [value, extras] = table ? [table, []] : readAll(input, format, options, target);
  writeFitted({ value, extras, format }, target, output, (picked) => {
    try {
      save(picked, output, { ...writeOptions, ...saveOptions });
    } catch (cause) {
      if (!(cause instanceof SeveralValuesError)) throw cause;
      const script = `torch.save(torch.load(${literal(input)})["NAME"], ${literal(output)})`;
      throw new TypeError(`${faultText(cause)}. A script can pick one, with ${script}`, { cause });
    }
  });
}
