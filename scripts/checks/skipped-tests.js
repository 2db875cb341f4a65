// How a test runner, however deep among npm test's processes, says which tests it skipped.
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** Names the file that a runner writes its skipped tests to. */
export const REPORT_VARIABLE = "KINDLING_SKIPPED_TESTS";

/** @typedef {{ name: string, reason: string }} Skip */

/** @param {{ name: string, reason: string | undefined }[]} tests */
export function writeSkips(tests) {
  const path = process.env[REPORT_VARIABLE];
  const skips = tests.map(({ name, reason }) => ({ name, reason: reason || "no reason was given" }));
  if (path) writeFileSync(path, JSON.stringify(skips));
}

/**
 * @param {string} path
 * @returns {Skip[] | undefined} nothing if the runner wrote no report
 */
export function readSkips(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}
