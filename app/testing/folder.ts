import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, onTestFinished } from "vitest";

/** Its name has the characters that a URL must escape. */
function makeFolder(atTheEnd) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "kindling #é ")));
  atTheEnd(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A folder that lasts as long as the test file. */
export const lastingFolder = () => makeFolder(afterAll);

/** A folder of these files that lasts for one test. */
export function folderWith(files = {}) {
  const folder = makeFolder(onTestFinished);
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
