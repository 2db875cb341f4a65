// What every function that takes a path does around its own work.
import { fileURLToPath } from "node:url";
import { visible } from "../protocol/plain-text.ts";
import { isNamed, named } from "../torch/declaration/naming.ts";
import { resolvePath } from "../torch/host.ts";
import { isPlainObject } from "../torch/members.ts";
import { describe } from "../torch/tensor.ts";
import { withEagerAllowance } from "./encoded/lazy.ts";
import { fileFor } from "./folders.ts";
import type { Options } from "./format.ts";
import { withOpenFile } from "./io/open-file.ts";
import type { Source } from "./io/source.ts";
import { causeOf } from "./io/system-error.ts";

/** The parts of the message of an error that `onFile` has thrown. */
interface FileFault {
  readonly path: string;
  /** "cannot read PATH". */
  readonly attempt: string;
  readonly reason: string;
}

const faults = new WeakMap<Error, FileFault>();

/** An error's message without the name of the function that failed, and without the path if that is `knownPath`. */
export function faultText(error: unknown, knownPath?: string): string {
  const fault = faults.get(error as Error);
  if (!fault) return error instanceof Error ? error.message : String(error);
  return fault.path === knownPath ? fault.reason : `${fault.attempt}: ${fault.reason}`;
}

/** Gives `body` the absolute path, and starts any error with the caller's name and that path. */
export function onFile<Result>(
  caller: string,
  verb: "read" | "write",
  path: unknown,
  body: (path: string) => Result,
): Result {
  if (typeof path !== "string" && !(path instanceof URL))
    throw new TypeError(`${caller}: expected a path, but got ${describe(path)}`);
  const absolute = resolvePath(path instanceof URL ? fileURLToPath(path) : path);
  try {
    return body(absolute);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    // It may quote the file, and is bound for a terminal.
    error.message = visible(causeOf(error));
    const attempt = `cannot ${verb} ${visible(absolute)}`;
    const name = `${caller}: ${attempt}`;
    named(name, error);
    // A stop is given no name.
    if (isNamed(error))
      faults.set(error, { path: absolute, attempt, reason: error.message.slice(`${name}: `.length) });
    throw error;
  }
}

/** Opens a file as `load` does. */
export function readFile<Result>(path: unknown, body: (source: Source) => Result): Result {
  return onFile("load", "read", path, (absolute) =>
    withEagerAllowance(() => withOpenFile(fileFor(absolute), body)),
  );
}

export function checkedOptions(options: unknown, known: readonly string[] = []): Options {
  if (!isPlainObject(options))
    throw new TypeError(`expected an object of options, but got ${describe(options)}`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return options;
  throw new TypeError(`unknown option "${unknown}"; this format takes ${known.join(", ") || "none"}`);
}
