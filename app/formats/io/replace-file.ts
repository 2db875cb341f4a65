import { randomBytes } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isMainThread } from "node:worker_threads";
import { withProgress } from "./progress.ts";
import { Sink } from "./sink.ts";

/** Stop is not heard during a wait for the disk, so a notebook waits for this much at a time. A script has no Stop. */
const MOST_UNSYNCED_BYTES = isMainThread ? Infinity : 32 << 20;

function writeAll(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}

/**
 * Writes a new file beside the old one and renames it into place, so that whatever happens, the path holds one of
 * them whole, and tensors that are mapped from the old one keep their bytes.
 */
export function replaceFile(path: string, write: (sink: Sink) => void): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error("it is not a file");
  if (old) accessSync(path, constants.W_OK);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = old ? realpathSync(path) : isLink ? resolve(dirname(path), readlinkSync(path)) : path;
  const temporary = join(
    dirname(target),
    `.${basename(target).slice(0, 50)}.${randomBytes(4).toString("hex")}.tmp`,
  );
  const descriptor = openSync(temporary, "wx");
  try {
    if (old) fchmodSync(descriptor, old.mode);
    let unsynced = 0;
    const sink = new Sink((bytes, position) => {
      writeAll(descriptor, bytes, position);
      if ((unsynced += bytes.length) < MOST_UNSYNCED_BYTES) return;
      fsyncSync(descriptor);
      unsynced = 0;
    });
    withProgress(`Writing ${basename(path)}`, undefined, () => {
      write(sink);
      sink.flush();
      fsyncSync(descriptor);
    });
    renameSync(temporary, target);
  } finally {
    closeSync(descriptor);
    rmSync(temporary, { force: true });
  }
}
