import { mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { announce } from "./command.js";

/** @type {(error: unknown) => string | undefined} */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/**
 * Takes the lock, or gives the live process that holds it. A link, unlike a file, appears together with
 * its content: the owner's process id.
 * @param {string} path
 * @returns {number | undefined}
 */
function tryLock(path) {
  try {
    symlinkSync(String(process.pid), path);
    return undefined;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  try {
    const owner = Number(readlinkSync(path));
    process.kill(owner, 0);
    // Containers reuse ids, so a killed owner may have had ours.
    if (owner !== process.pid) return owner;
    rmSync(path, { force: true });
  } catch (error) {
    if (codeOf(error) !== "ENOENT") rmSync(path, { force: true });
  }
  return tryLock(path);
}

/**
 * Keeps two commands, such as `npm start` and `npm test`, from installing and building over each other.
 * @template Result
 * @param {string} path
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function withLock(path, work) {
  mkdirSync(dirname(path), { recursive: true });
  const owner = tryLock(path);
  if (owner) {
    announce(`Waiting for process ${owner}, which is building here (if it is not, delete ${path})`);
    while (tryLock(path)) await setTimeout(200);
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}
