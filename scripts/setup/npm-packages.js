import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { announce } from "./command.js";
import { root } from "./paths.js";
import { run } from "./programs.js";

/** @type {(file: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (file) => JSON.parse(readFileSync(file, "utf8")).packages;

/**
 * Reads the record that npm writes last, rather than a stamp of ours, so that the user's own `npm ci` or
 * `npm install` counts and an interrupted one does not.
 * @param {string} folder
 */
export function hasNpmPackages(folder) {
  const record = join(folder, "node_modules/.package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(folder, "package-lock.json"))).every(
    ([path, { version, optional }]) =>
      path === "" ||
      (path in installed ? installed[path].version === version && existsSync(join(folder, path)) : optional),
  );
}

export async function installNpmPackages() {
  if (hasNpmPackages(root)) return;
  announce("Installing npm packages");
  await run([
    "npm",
    "ci",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ]);
}
