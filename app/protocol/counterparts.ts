// Which member of one file is compared with which member of another.
import type { Inventory, Member } from "./data-file.ts";
import { isAmongFiles, isFolder } from "./folder-files.ts";

/** Where other formats keep the column names of a table's matrix. */
export const COLUMNS = "__attributes__.columns";

/** The members of `own` that take part in a comparison with `other`. */
export function comparedMembers(own: Inventory, other: Inventory): Member[] {
  const all = own.isPartial || other.isPartial ? own.members : own.members.concat(own.unlisted);
  if (own.format === other.format) return all.filter(({ scope = "oneFormat" }) => scope === "oneFormat");
  const names = new Set(other.members.map(({ name }) => name));
  const isByColumn = all.some(({ scope, name }) => scope === "byColumn" && names.has(name));
  return all.filter(
    ({ scope, name }) =>
      scope !== "oneFormat" && (isByColumn ? name !== "" && name !== COLUMNS : scope !== "byColumn"),
  );
}

/** Formats of whole models, whose files say much that a file of weights has no place for. */
const MODEL_FORMATS = [".gguf", ".onnx"];

/**
 * Tells which members do not count if they have no counterpart. Those are what two formats each keep besides the
 * tensors, where one is a model's. Metadata does count if the files share a key, as after `convert`.
 */
function metadataTest(first: Inventory, second: Inventory): (member: Member) => boolean {
  const formats = [first.format, second.format];
  if (formats[0] === formats[1] || !formats.some((format) => MODEL_FORMATS.includes(format)))
    return () => false;
  const [inA, inB] = [first, second].map(({ members }) =>
    members.flatMap(({ name }) => (name.startsWith("__metadata__.") ? name : [])),
  );
  const keys = new Set(inA);
  const sharesKey = inB.some((name) => keys.has(name));
  // An extra with a view holds data, such as a tensor that two shards both have.
  return ({ accessor, isAttribute, view }) =>
    /^\((extra |columns\))/.test(accessor) ? !view : !!isAttribute && !sharesKey;
}

/** So are a folder's other files, such as its config, where the other side is no folder. */
export function asideTest(first: Inventory, second: Inventory): (member: Member) => boolean {
  const [isMetadata, folders] = [metadataTest(first, second), [first, second].filter(isFolder).length];
  return (member) => (folders > 0 && isAmongFiles(member) ? folders === 1 : isMetadata(member));
}

/** `convert` keeps a text in the metadata of a format that has no other place for it. */
const withoutMetadata = ({ name }: Member): string => name.replace(/^__metadata__\./, "");

/** An array that is all that its file holds has no name, and so goes with the other file's only array. */
function loneArrays(inA: readonly Member[], inB: readonly Member[]): [Member, Member][] {
  const [ofA, ofB] = [inA, inB].map((members) =>
    members.filter(({ view, isAttribute, accessor }) => view && !isAttribute && !accessor.startsWith("(")),
  );
  return ofA.length === 1 && ofB.length === 1 && !(ofA[0].accessor && ofB[0].accessor)
    ? [[ofA[0], ofB[0]]]
    : [];
}

/**
 * Finds each member's counterpart: the one in the same place, or else one of the same name, since a flat format
 * joins nested names with dots. Members that share a name are taken in turn.
 */
export function counterpartsOf(
  inA: readonly Member[],
  inB: readonly Member[],
  isOneFormat: boolean,
): Map<Member, Member> {
  const counterparts = new Map(isOneFormat ? [] : loneArrays(inA, inB));
  const left = new Set(inB);
  for (const b of counterparts.values()) left.delete(b);
  const keys = [
    ({ accessor }: Member) => accessor,
    ({ name }: Member) => name,
    ...(isOneFormat ? [] : [withoutMetadata]),
  ];
  for (const keyOf of keys) {
    const waiting = new Map<string, Member[]>();
    for (const b of [...left].reverse()) {
      const alike = waiting.get(keyOf(b));
      if (alike) alike.push(b);
      else waiting.set(keyOf(b), [b]);
    }
    for (const a of inA) {
      const b = counterparts.has(a) ? undefined : waiting.get(keyOf(a))?.pop();
      if (!b) continue;
      counterparts.set(a, b);
      left.delete(b);
    }
  }
  return counterparts;
}
