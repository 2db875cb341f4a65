import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { inRoot, root } from "./paths.js";

/**
 * Every file at or under a path, in a fixed order. Hidden files are left out: editors keep theirs there.
 * @param {string} path
 * @returns {string[]}
 */
export function filesUnder(path) {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status?.isDirectory()) return status?.isFile() ? [path] : [];
  return readdirSync(path)
    .filter((name) => !name.startsWith("."))
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * The files that decide what is made from these paths: those under them bar tests, and the project's settings.
 * @param {string[]} inputs from the project's root
 */
export function sourcesOf(inputs) {
  return ["tsconfig.base.json", "package.json", "package-lock.json", ...inputs]
    .flatMap((input) => filesUnder(inRoot(input)))
    .filter((file) => !/\.test\.tsx?$|\/testing\//.test(relative(root, file)));
}

/**
 * A digest of settings and of files' names and contents. Not of their times, which a checkout changes.
 * @param {unknown} settings anything that JSON can hold
 * @param {string[]} [files]
 */
export function fingerprint(settings, files = []) {
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const file of files) {
    const bytes = readFileSync(file);
    hash.update(`\0${file}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex");
}
