import type { Tensor } from "../../torch/tensor.ts";
import { noteBytesAfter } from "../extras.ts";
import type { Format } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import type { Source } from "../io/source.ts";
import {
  Unread,
  bytesOf,
  cannotHold,
  flatMembers,
  isNumbers,
  setMember,
  unread,
  warnOfUnread,
} from "../members.ts";
import { ZipArchive, firstEntryName } from "../zip/archive.ts";
import { ZipWriter } from "../zip/writer.ts";
import { archives, headerOf } from "./arrays.ts";
import type { NpyHeader } from "./npy-header.ts";
import { checkPickleIn, planNpy, readFirstArray, warnOfWidening } from "./npy.ts";
import { textShapeOf } from "./texts.ts";

/** The stored type of an entry that is not an array. */
const OTHER_FILE = "a file in the archive";

function readEntry(name: string, entry: Source): [value: unknown, header?: NpyHeader] {
  if (!name.endsWith(".npy"))
    return [unread("it is not a .npy file", {}, { type: OTHER_FILE, bytes: bytesOf(entry) })];
  const [value, header, rest] = readFirstArray(entry);
  noteBytesAfter(rest, 0);
  return [value, header];
}

function readNpz(file: Source): Record<string, unknown> {
  const archive = new ZipArchive(file);
  const [members, headers] = [{}, new Map<string, NpyHeader | undefined>()];
  for (const entryName of archive.names) {
    const stem = entryName.replace(/\.npy$/, "");
    // As in NumPy, an entry "a" leaves "a.npy" its whole name.
    const name = archive.has(stem) ? entryName : stem;
    const [value, header] = archive.use(entryName, (entry) => readEntry(entryName, entry));
    setMember(members, name, value);
    headers.set(name, header);
  }
  archives.set(members, headers);
  warnOfUnread(members);
  return members;
}

function writeNpz(root: unknown, sink: Sink): void {
  const loadedAs = (value: unknown, name: string): NpyHeader | undefined => headerOf(value, root, name);
  const loadedNames = (archives.get(root as object)?.keys() ?? []) as Iterable<string>;
  const members = flatMembers(
    root,
    "arr_0",
    (value, name) => isNumbers(value) || !!textShapeOf(value, loadedAs(value, name)),
  );
  warnOfWidening(members.values());
  const zip = new ZipWriter(sink);
  for (const name of new Set([...loadedNames, ...members.keys()])) {
    if (!members.has(name)) continue;
    const value = members.get(name);
    const file = otherFileIn(value);
    if (file) zip.add(name, file.numel(), () => sink.elements(file));
    else {
      const plan = planNpy(value, loadedAs(value, name));
      if (!plan) throw cannotHold(name, value, "tensors, numbers and text");
      checkPickleIn(name, value);
      zip.add(otherFileIn(members.get(name.replace(/\.npy$/, ""))) ? name : `${name}.npy`, ...plan);
    }
  }
  zip.finish();
}

const otherFileIn = (value: unknown): Tensor | undefined =>
  value instanceof Unread && value.stored?.type === OTHER_FILE ? value.stored.bytes : undefined;

export const npz: Format = {
  extensions: [".npz"],
  recognizes: (head) => firstEntryName(head)?.endsWith(".npy") === true,
  holds: (value) => !!(otherFileIn(value) ?? planNpy(value)),
  read: readNpz,
  write: writeNpz,
};
