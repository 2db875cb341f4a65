// The files that saves write before they rename them, and what becomes of those that a kill leaves behind.
import { randomBytes } from "node:crypto";
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const TEMPORARY = /^\..*\.kindling-[\da-f]{8}\.tmp$/s;
/** A save that is under way keeps writing. Its age tells that from any machine, which a process id would not. */
const ABANDONED_MILLISECONDS = 600_000;

/** When this thread last looked through each folder, so that a loop of saves does not list it each time. */
const sweptAt = new Map<string, number>();
let listener: ((path: string) => void) | undefined;

/** For a thread that may be ended in the middle of a save: it is told each path before the file is made. */
export function announceTemporaries(to: (path: string) => void): void {
  listener = to;
}

function tidily(work: () => void): void {
  try {
    work();
  } catch {
    // What cannot be tidied must not fail a save, nor hide why one has failed.
  }
}

export function removeTemporary(path: string): void {
  tidily(() => rmSync(path, { recursive: true }));
}

function sweep(folder: string): void {
  const longAgo = Date.now() - ABANDONED_MILLISECONDS;
  if ((sweptAt.get(folder) ?? 0) > longAgo) return;
  sweptAt.set(folder, Date.now());
  for (const name of readdirSync(folder).filter((name) => TEMPORARY.test(name))) {
    const path = join(folder, name);
    tidily(() => lstatSync(path).mtimeMs < longAgo && rmSync(path, { recursive: true }));
  }
}

/** A new path beside `target`. What killed saves have left in that folder is removed first, to make room. */
export function temporaryBeside(target: string): string {
  const folder = dirname(target);
  tidily(() => sweep(folder));
  // A name holds at most 255 bytes.
  const path = join(
    folder,
    `.${basename(target).slice(0, 50)}.kindling-${randomBytes(4).toString("hex")}.tmp`,
  );
  listener?.(path);
  return path;
}
