// Lets a copy of a loaded value be saved with the types that its original had in the file. app/language/note-copies.ts
// reports what each spread has copied. A copy keeps none of the original's members alive.
import { isObject } from "../torch/members.ts";
import { METADATA, hiddenOf, isRecord } from "./members.ts";
import { hasProvenance, notesOf, originOf, setOrigin, withNotes } from "./provenance.ts";

/** The pickle nodes that a value was loaded or copied from. Where two of them have the same key, the later one counts. */
export function nodesOf(value: unknown): readonly unknown[] {
  const [origin, sources = []] = [originOf(value), notesOf(value)?.sources];
  return origin === undefined ? sources : [origin, ...sources];
}

/**
 * A copy's metadata is merged from all its sources, as its members are. Attributes belong to one class, so they come
 * from the first source alone.
 */
function joinedHidden(copy: object, source: object): Record<string, unknown> | undefined {
  const [earlier, later] = [notesOf(copy)?.hidden, hiddenOf(source)];
  if (later.length === 0 || originOf(copy) !== undefined) return earlier;
  const added = Object.fromEntries(later);
  const [first, second] = [earlier?.[METADATA], added[METADATA]];
  return {
    ...added,
    ...earlier,
    ...(isObject(second) && { [METADATA]: { ...(first as object), ...second } }),
  };
}

function inherit(copy: object, source: object): void {
  const [own, given] = [notesOf(copy), notesOf(source)];
  const sources = own?.sources ? [...new Set([...own.sources, ...nodesOf(source)])] : nodesOf(source);
  if (Array.isArray(copy)) return void withNotes(copy, { sources });
  withNotes(copy, {
    sources,
    hidden: joinedHidden(copy, source),
    textKeys:
      own?.textKeys && given?.textKeys
        ? new Set([...own.textKeys, ...given.textKeys])
        : (own?.textKeys ?? given?.textKeys),
    headers:
      own?.headers && given?.headers
        ? new Map([...own.headers, ...given.headers])
        : (own?.headers ?? given?.headers),
    torchClass: own?.torchClass ?? given?.torchClass,
  });
}

/** For `{ ...source }`, `[...source]` and their kind. It gives `copy` back, and costs little unless a file is involved. */
export function noteCopy(copy: unknown, source: unknown): unknown {
  if (!hasProvenance(source) || !isObject(copy) || copy === source) return copy;
  if (Array.isArray(copy) ? Array.isArray(source) : isRecord(source)) inherit(copy, source);
  return copy;
}

/** For an object made from the entries of `source`. With keys that `source` lacks, it inherits only the metadata. */
export function noteRebuilt(copy: unknown, source: unknown): unknown {
  if (!hasProvenance(source) || !isObject(copy)) return copy;
  if (Object.keys(copy).every((key) => Object.hasOwn(source, key))) return noteCopy(copy, source);
  const metadata = hiddenOf(source).filter(([key]) => key === METADATA);
  return withNotes(copy, { hidden: Object.fromEntries(metadata) });
}

/** For each part of a deep copy. */
export function noteDeepCopy(copy: object, source: object): void {
  if (!hasProvenance(source)) return;
  setOrigin(copy, originOf(source));
  withNotes(copy, notesOf(source));
}
