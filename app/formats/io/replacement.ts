// Every file that Kindling writes is made beside the old one and renamed into place, so that whatever happens, the
// path holds one of them whole. The write-file-atomic package would not do: it takes the short write that a nearly
// full disk gives for a success.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
  writeFile,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { withCleanup } from "./cleanup.ts";
import { removeTemporary, temporaryBeside } from "./temporary-files.ts";

interface Replacement {
  /** With links resolved, so that a link stays one. */
  readonly target: string;
  readonly temporary: string;
  readonly old: Stats | undefined;
}

function plan(path: string): Replacement {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error("it is not a file");
  // A rename would replace a file that its owner has made read-only.
  if (old) accessSync(path, constants.W_OK);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = old ? realpathSync(path) : isLink ? resolve(dirname(path), readlinkSync(path)) : path;
  return { target, temporary: temporaryBeside(target), old };
}

function create({ temporary, old }: Replacement): number {
  const descriptor = openSync(temporary, "wx", old?.mode);
  if (!old) return descriptor;
  for (const inherit of [
    () => fchownSync(descriptor, old.uid, old.gid),
    () => fchmodSync(descriptor, old.mode),
  ]) {
    try {
      inherit();
    } catch {
      // Only root can give a file away, and some disks keep neither owners nor modes.
    }
  }
  return descriptor;
}

/** Puts what `write` writes to the descriptor in the place of the file, unless it throws. */
export function withReplacement(path: string, write: (descriptor: number) => void): void {
  const replacement = plan(path);
  withCleanup(
    () => removeTemporary(replacement.temporary),
    () => {
      const descriptor = create(replacement);
      // A network disk may report a failed write only when the file is closed.
      withCleanup(
        () => closeSync(descriptor),
        () => write(descriptor),
      );
      renameSync(replacement.temporary, replacement.target);
    },
  );
}

/** A file that is not `durable` outlasts the process, but perhaps not a cut in the power. */
export function writeWholeSync(path: string, text: string, { durable }: { durable: boolean }): void {
  withReplacement(path, (descriptor) => {
    writeFileSync(descriptor, text);
    if (durable) fsyncSync(descriptor);
  });
}

/** Waits for the disk off this thread. */
export async function writeWhole(path: string, contents: string | Uint8Array): Promise<void> {
  const replacement = plan(path);
  const descriptor = create(replacement);
  try {
    await promisify(writeFile)(descriptor, contents)
      .then(() => promisify(fsync)(descriptor))
      .finally(() => closeSync(descriptor));
    renameSync(replacement.temporary, replacement.target);
  } finally {
    removeTemporary(replacement.temporary);
  }
}
