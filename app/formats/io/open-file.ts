import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { entry } from "../../torch/native/entry.ts";
import { Memory } from "../../torch/native/memory.ts";
import { allocate } from "../../torch/tensor.ts";
import { withCleanup } from "./cleanup.ts";
import { advance, withProgress } from "./progress.ts";
import { Source, type Backing } from "./source.ts";

/** A smaller file is read whole, so that the program that wrote it may overwrite it. */
export const SMALLEST_MAPPED = 256 * 2 ** 20;

const readRoutine = entry("readFile", "Tensor! output, int descriptor, int position");

function backingOf(descriptor: number, path: string, size: number, isMapped: boolean): Backing {
  let mapping: Memory | undefined;
  return {
    copyTo(target, position) {
      for (let filled = 0; filled < target.length;) {
        const count = readSync(descriptor, target, filled, target.length - filled, position + filled);
        if (count === 0) throw new Error("it became shorter while it was being read");
        filled += count;
      }
      advance(target.length);
    },
    take(position, bytes, elementBytes) {
      advance(bytes);
      if (isMapped)
        return (mapping ??= Memory.mapFile(descriptor, size, false, path)).part(
          position,
          bytes,
          elementBytes,
        );
      const target = allocate([bytes], "uint8", "cpu");
      readRoutine(target, descriptor, position);
      return target.memory;
    },
  };
}

/** A file that is one of a set is mapped by the whole set's size. */
export function withOpenFile<Result>(path: string, body: (source: Source) => Result, setSize = 0): Result {
  // Opening a pipe would otherwise wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const close = (): void => closeSync(descriptor);
  return withCleanup(close, () => {
    const status = fstatSync(descriptor);
    if (!status.isFile())
      throw new Error(status.isDirectory() ? "it is a folder; name a file inside it" : "it is not a file");
    const { size, mtimeMs } = status;
    const isMapped = Math.max(size, setSize) >= SMALLEST_MAPPED;
    const source = new Source(backingOf(descriptor, path, size, isMapped), path, size, isMapped);
    const result = withProgress(`Reading ${basename(path)}`, size, () => body(source));
    const after = fstatSync(descriptor);
    if (after.size === size && after.mtimeMs === mtimeMs) return result;
    throw new Error("another program wrote to it while it was being read; try again");
  });
}
