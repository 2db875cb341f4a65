import { fsyncSync, writeSync } from "node:fs";
import { basename } from "node:path";
import { withProgress } from "./progress.ts";
import { withReplacement } from "./replacement.ts";
import { Sink } from "./sink.ts";

let mostUnsyncedBytes = Infinity;

/** For a thread with a Stop or Cancel button. Neither is heard during a wait for the disk, so this keeps each wait short. */
export function syncInPieces(): void {
  mostUnsyncedBytes = 32 << 20;
}

function writeAll(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}

/** Tensors that are mapped from the old file keep their bytes. If `beforeRename` throws, the old file stays. */
export function replaceFile(path: string, write: (sink: Sink) => void, beforeRename?: () => void): void {
  withReplacement(path, (descriptor) => {
    let unsynced = 0;
    const sink = new Sink((bytes, position) => {
      writeAll(descriptor, bytes, position);
      if ((unsynced += bytes.length) < mostUnsyncedBytes) return;
      fsyncSync(descriptor);
      unsynced = 0;
    });
    withProgress(`Writing ${basename(path)}`, undefined, () => {
      write(sink);
      sink.flush();
      fsyncSync(descriptor);
    });
    beforeRename?.();
  });
}
