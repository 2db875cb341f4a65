// Replaces several files of one folder together. All are written under temporary names before any old one is touched.
import { accessSync, constants, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { withCleanup } from "../io/cleanup.ts";
import { withProgress } from "../io/progress.ts";
import { replaceFile } from "../io/replace-file.ts";
import type { Sink } from "../io/sink.ts";
import { removeTemporary, temporaryBeside } from "../io/temporary-files.ts";

/** Undefined if there is no such file. It throws for one that its owner has made read-only. */
function modeToKeep(path: string): number | undefined {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error(`"${basename(path)}" is not a file`);
  if (old) accessSync(path, constants.W_OK);
  return old?.mode;
}

const removal = (path: string) => (): void => rmSync(path, { force: true });

/**
 * The last of `files` is the one that names the others. `stale` are deleted at the end. A link is replaced, and not
 * followed, since in Hugging Face's cache it leads to a blob that other revisions share.
 */
export function replaceSet(
  files: readonly [path: string, write: (sink: Sink) => void][],
  stale: readonly string[],
): void {
  const modes = files.map(([path]) => modeToKeep(path));
  stale.forEach(modeToKeep);
  const written: string[] = [];
  const steps: (() => void)[] = [];
  let isWhole = false;
  const takeSteps = (): void => {
    try {
      while (steps.length > 0) steps.shift()!();
    } catch (error) {
      // No later step may pass a mixture off as the new set.
      steps.length = 0;
      throw error;
    }
  };
  // A set that has begun to change is finished even after a forced Stop.
  const cleanUp = (): void => (isWhole ? takeSteps() : written.forEach(removeTemporary));
  withCleanup(cleanUp, () => {
    let touched = Date.now();
    for (const [place, [path, write]] of files.entries()) {
      // A temporary file that has lain for minutes is taken for abandoned.
      if (Date.now() - touched > 60_000) {
        touched = Date.now();
        for (const each of written) utimesSync(each, new Date(), new Date());
      }
      const temporary = temporaryBeside(path);
      written.push(temporary);
      // `replaceFile` gives a file the mode of the one that it replaces.
      writeFileSync(temporary, "", { flag: "wx", mode: modes[place] });
      replaceFile(temporary, (sink) =>
        withProgress(`Writing ${basename(path)}`, undefined, () => write(sink)),
      );
      steps.push(() => renameSync(temporary, path));
    }
    // A cut in the power must not leave an index over old and new shards together.
    if (modes.slice(0, -1).some((mode) => mode !== undefined)) steps.unshift(removal(files.at(-1)![0]));
    for (const path of stale) steps.push(removal(path));
    isWhole = true;
    takeSteps();
  });
}
