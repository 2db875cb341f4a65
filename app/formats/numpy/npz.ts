import { setMember } from "../../torch/members.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { noteBytesAfter } from "../extras.ts";
import { addFlat, checkKeptSome, flatLeaves, isTextsWithNulls } from "../flatten.ts";
import type { Options } from "../format.ts";
import { warn } from "../io/progress.ts";
import type { Sink } from "../io/sink.ts";
import type { Source } from "../io/source.ts";
import { Losses } from "../losses.ts";
import { Unread, bytesOf, unread, warnOfUnread } from "../members.ts";
import { notesOf, withNotes } from "../provenance.ts";
import { ZipArchive } from "../zip/archive.ts";
import { ZipWriter } from "../zip/writer.ts";
import { headerOf } from "./arrays.ts";
import type { NpyHeader } from "./npy-header.ts";
import { planAsLoaded, planNpy, readFirstArray, warnOfWidening, type NpyPlan } from "./npy.ts";

/** The stored type of an entry that is not an array. */
const OTHER_FILE = "a file in the archive";

function readEntry(name: string, entry: Source, options: Options): [value: unknown, header?: NpyHeader] {
  if (!name.endsWith(".npy"))
    return [unread("it is not a .npy file", {}, { type: OTHER_FILE, bytes: bytesOf(entry) })];
  const [value, header, rest] = readFirstArray(entry, options);
  noteBytesAfter(rest, 0);
  return [value, header];
}

export function readNpz(file: Source, options: Options): Record<string, unknown> {
  const archive = new ZipArchive(file);
  const [members, headers] = [{}, new Map<string, NpyHeader | undefined>()];
  for (const entryName of archive.names) {
    const stem = entryName.replace(/\.npy$/, "");
    // As in NumPy, an entry "a" leaves "a.npy" its whole name.
    const name = archive.has(stem) ? entryName : stem;
    const [value, header] = archive.use(entryName, (entry) => readEntry(entryName, entry, options));
    setMember(members, name, value);
    headers.set(name, header);
  }
  warnOfUnread(members);
  return withNotes(withKeyKinds(members, [...headers.keys()]), { headers });
}

function withoutNulls(name: string, value: unknown): unknown {
  if (!isTextsWithNulls(value)) return value;
  warn(`NumPy's text has no null, so each in "${name}" is saved as empty text`);
  return value.map((item) => item ?? "");
}

/** Text and metadata are arrays like any other. */
export function writeNpz(root: unknown, sink: Sink): void {
  const losses = new Losses(root);
  // Records and arrays of objects load as containers, but stay one array each.
  const whole = new Map<string, NpyPlan>();
  const leaves = flatLeaves(root, "arr_0", losses, (value, path) => {
    const name = value === root && path === "" ? "arr_0" : path;
    const plan = planAsLoaded(name, value, headerOf(value, root, path));
    if (plan) whole.set(name, plan);
    return plan !== undefined;
  });
  const members = new Map<string, { value: unknown; plan: NpyPlan }>();
  for (const { name, value, isAttribute } of leaves) {
    const file = otherFileIn(value);
    const plan: NpyPlan | undefined = file
      ? [file.numel(), () => sink.elements(file)]
      : (whole.get(name) ?? planNpy(withoutNulls(name, value), headerOf(value, root, name)));
    if (plan) addFlat(members, name, { value, plan });
    else losses.add(name, value, isAttribute);
  }
  checkKeptSome(members, leaves);
  warnOfWidening(leaves.map(({ value }) => value));
  const zip = new ZipWriter(sink);
  const isOtherFile = (name: string): boolean => !!otherFileIn(members.get(name)?.value);
  const loadedNames = (notesOf(root)?.headers?.keys() ?? []) as Iterable<string>;
  for (const name of new Set([...loadedNames, ...members.keys()])) {
    const isWholeName = isOtherFile(name) || isOtherFile(name.replace(/\.npy$/, ""));
    const member = members.get(name);
    if (member) zip.add(isWholeName ? name : `${name}.npy`, ...member.plan);
  }
  zip.finish();
  losses.report();
}

const otherFileIn = (value: unknown): Tensor | undefined =>
  value instanceof Unread && value.stored?.type === OTHER_FILE ? value.stored.bytes : undefined;
