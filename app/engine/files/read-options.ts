import { readFile } from "../../formats/file-call.ts";
import type { Options } from "../../formats/format.ts";
import { formatToRead } from "../../formats/formats.ts";
import { Failure } from "../../protocol/failure.ts";

/** For each file, the options that its format takes. One that none of them takes is an error. */
export function optionsByFile(paths: readonly string[], options: Options): Options[] {
  const entries = Object.entries(options);
  const taken = paths.map((path) => (entries.length > 0 && readFile(path, formatToRead).readOptions) || []);
  const known = [...new Set(taken.flat())];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const choices = known.map((name) => `--${name}`).join(", ") || "none";
    const subject = paths.length > 1 ? "these files take" : "this file takes";
    throw new Failure("UNKNOWN_OPTION", `unknown option "--${unknown}"; ${subject} ${choices}`);
  }
  return taken.map((names) => Object.fromEntries(entries.filter(([name]) => names.includes(name))));
}
