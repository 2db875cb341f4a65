import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { announce } from "./command.js";

/**
 * @typedef {object} Step
 * @property {string} title shown when there is work to do
 * @property {string} stamp a file that holds the fingerprint of the last run that finished
 * @property {string} fingerprint of everything that decides the outputs
 * @property {string[]} outputs
 */

/** @param {Step} step */
export function isCurrent({ stamp, fingerprint, outputs }) {
  return [stamp, ...outputs].every(existsSync) && readFileSync(stamp, "utf8") === fingerprint;
}

/**
 * Does a step's work unless its outputs are current. The stamp is absent for as long as the work runs, so
 * a step that fails or is killed is done again.
 * @param {Step} step
 * @param {() => Promise<void>} work
 */
export async function ensure(step, work) {
  if (isCurrent(step)) return;
  announce(step.title);
  rmSync(step.stamp, { force: true });
  await work();
  mkdirSync(dirname(step.stamp), { recursive: true });
  writeFileSync(step.stamp, step.fingerprint);
}

/** @param {string} path */
export function remove(path) {
  rmSync(path, { recursive: true, force: true });
}
