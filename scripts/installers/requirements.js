// What the packed app asks of a Linux system, read from its programs and libraries.
import { closeSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { SetupError } from "../setup/command.js";
import { filesUnder } from "../setup/fingerprint.js";
import { capture } from "../setup/programs.js";

/**
 * For each of the system's libraries, the versions of its symbols that are used, such as "GLIBC_2.34".
 * @typedef {Map<string, Set<string>>} Requirements
 */

/** @param {string} file */
function isElf(file) {
  const start = Buffer.alloc(4);
  const descriptor = openSync(file, "r");
  readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString("latin1") === "\x7fELF";
}

/**
 * @param {string} app its folder
 * @returns {Requirements}
 */
export function readRequirements(app) {
  const files = filesUnder(app).filter(isElf);
  /** @type {Requirements} */
  const requirements = new Map();
  const listing = capture(["env", "LC_ALL=C", "objdump", "--private-headers", ...files]);
  if (!listing) throw new SetupError(`objdump could not read the programs in ${app}.`);
  for (const [, library] of listing.matchAll(/^ +NEEDED +(\S+)/gm)) requirements.set(library, new Set());
  for (const [, library, lines] of listing.matchAll(/^ +required from (\S+):\n((?: +0x.*\n)+)/gm)) {
    for (const [version] of lines.matchAll(/\S+$/gm)) requirements.get(library)?.add(version);
  }
  for (const file of files) requirements.delete(basename(file));
  return requirements;
}

/** @type {(a: string, b: string) => number} */
export const compareVersions = (a, b) => a.localeCompare(b, "en", { numeric: true });

/**
 * The latest version that is used of one series, such as "2.34" for "GLIBC".
 * @type {(requirements: Requirements, series: string) => string | undefined}
 */
export const newest = (requirements, series) =>
  [...requirements.values()]
    .flatMap((versions) => [...versions])
    .flatMap((version) => new RegExp(`^${series}_([\\d.]+)$`).exec(version)?.[1] ?? [])
    .sort(compareVersions)
    .at(-1);
