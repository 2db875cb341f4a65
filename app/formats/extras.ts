// What a file holds besides the value that it loads as: bytes after its data, a model's code, an image's comments.
// `load` passes over these, but two files that differ in one are not the same.
import type { Scope } from "../protocol/data-file.ts";
import { withCleanup } from "./io/cleanup.ts";
import type { Source } from "./io/source.ts";
import { bytesOf, unread } from "./members.ts";

/** An extra with a scope is compared only within that scope, and `convert` does not warn of leaving it out. */
export type Extras = [name: string, value: unknown, scope?: Scope | "ifInBoth"][];

/** Stands for a list of texts that is too long to keep. `digest` is the SHA-256 of each text's JSON in turn. */
export class Excerpt {
  constructor(
    readonly first: readonly string[],
    readonly digest: string,
  ) {}
}

let collected: Extras | undefined;

/**
 * For a reader to call. `read` gives any value that a member could be, and is called at once or never, so an
 * ordinary `load` does not pay for it. Leave out what only tells how the data is packed, or changes with every save.
 *
 *     noteExtra("comment", () => text)
 */
export function noteExtra(name: string, read: () => unknown): void {
  collected?.push([name, read()]);
}

/** An extra that only some ways of storing the data have, and so is compared only if both files have it. */
export function noteOptionalExtra(name: string, value: unknown): void {
  collected?.push([name, value, "ifInBoth"]);
}

/**
 * What decoding has lost of a member, such as which marker stood where it has NaN. It counts only between two files
 * of one format. `read` gives undefined if nothing was lost.
 */
export function noteStoredForm(name: string, read: () => unknown): void {
  const value = collected && read();
  if (value !== undefined) collected?.push([name, value, "oneFormat"]);
}

/** An extra that is compared by its bytes. No bytes are no extra. */
export function noteExtraBytes(name: string, bytes: Source): void {
  if (bytes.size > 0)
    noteExtra(name, () => unread("it is not part of the data", {}, { type: "bytes", bytes: bytesOf(bytes) }));
}

/** For a reader that has found the end of the data at `end`. */
export function noteBytesAfter(file: Source, end: number): void {
  noteExtraBytes("bytes after the data", file.part(end, file.size - end, "the rest"));
}

/** A file's extras as those of its folder. What stands in for its members in another format has no use there. */
export function renamedExtras(file: string, extras: Extras): Extras {
  return extras
    .filter(([, , scope]) => scope !== "acrossFormats" && scope !== "byColumn")
    .map(([name, ...rest]) => [`${file}: ${name}`, ...rest]);
}

/** For reading one file of a folder. */
export function noteExtrasOf<Result>(file: string, read: () => Result): Result {
  if (!collected) return read();
  const [result, extras] = withExtras(read);
  for (const extra of renamedExtras(file, extras)) collected.push(extra);
  return result;
}

/** What `read` returns, and the extras that were noted meanwhile. */
export function withExtras<Result>(read: () => Result): [Result, Extras] {
  const outer = collected;
  const extras: Extras = (collected = []);
  return withCleanup(
    () => (collected = outer),
    () => [read(), extras],
  );
}

/** Python can save to one open file again and again. To give one of those values alone would hide the others. */
export function severalSaves(): Error {
  return new Error(
    "it holds several saves, one after another. Save each value to a file of its own, or all of them in one " +
      "dictionary. If it is a shard of a distributed checkpoint, open that checkpoint's folder",
  );
}

/** How a zip archive, a pickle and a .npy file start. */
const STARTS = /^(PK\x03\x04|\x80[\x02-\x05]|\x93NUMPY)/; // eslint-disable-line no-control-regex

/** Refuses a file that goes on after `end`, unless with zeros or white space, as padding leaves. */
export function checkNothingFollows(file: Source, end: number): void {
  const rest = file.part(end, file.size - end, "the rest");
  if (STARTS.test(rest.head(6).toString("latin1"))) throw severalSaves();
  for (const piece of rest.pieces()) {
    if (/[^\0\t\n\r ]/.test(piece.toString("latin1")))
      throw new Error(`${rest.size} bytes follow its data, so it is damaged or holds several saves`);
  }
  noteBytesAfter(file, end);
}
