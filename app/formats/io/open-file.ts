import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from "node:fs";
import { basename } from "node:path";
import { encodedTensor } from "../../torch/encoded.ts";
import { entry } from "../../torch/native/entry.ts";
import { Memory } from "../../torch/native/memory.ts";
import { allocate, type Tensor } from "../../torch/tensor.ts";
import { nameArgument } from "../encoded/lazy.ts";
import { withCleanup } from "./cleanup.ts";
import type { Place } from "./places.ts";
import { advance, withProgress } from "./progress.ts";
import { Source, type Backing } from "./source.ts";

/** A smaller file is read whole, so that the program that wrote it may overwrite it. */
export const SMALLEST_MAPPED = 256 * 2 ** 20;

const readRoutine = entry("readFile", "Tensor! output, int descriptor, int position");
const fileRoutine = entry("encodeFile", "int target, int[] shape, int descriptor, bool mayGrow, Tensor name");
const closedFileRoutine = entry("encodeClosedFile", "int target, int[] shape, int descriptor, Tensor path");

/**
 * Where a file's tensors are kept: read into memory, mapped, or left in the file, which is opened again for each read.
 * Only a mapping holds a descriptor, and only the last is harmed when the file is replaced.
 */
type Keeping = "inMemory" | "mapped" | "closed";

class OpenFile implements Backing {
  #mapping: Memory | undefined;
  #whole: Tensor | undefined;
  #mayGrow = false;

  constructor(
    private readonly descriptor: number,
    private readonly path: string,
    private readonly status: Stats,
    private readonly keeping: Keeping,
  ) {}

  get place(): Place {
    return { path: this.path, position: 0 };
  }

  copyTo(target: Uint8Array, position: number): void {
    for (let filled = 0; filled < target.length;) {
      const count = readSync(this.descriptor, target, filled, target.length - filled, position + filled);
      if (count === 0) throw new Error("it became shorter while it was being read");
      filled += count;
    }
    advance(target.length);
  }

  take(position: number, bytes: number, elementBytes: number): Memory {
    advance(bytes);
    if (this.keeping === "inMemory") return this.#read(position, bytes).memory;
    if (this.keeping === "closed") return this.whole().memory.part(position, bytes, elementBytes);
    this.#mapping ??= Memory.mapFile(this.descriptor, this.status.size, false, this.path);
    return this.#mapping.part(position, bytes, elementBytes);
  }

  whole(): Tensor {
    const shape = [this.status.size];
    const name = nameArgument(this.path);
    const define = (target: number): void =>
      this.keeping === "closed"
        ? closedFileRoutine(target, shape, this.descriptor, name)
        : fileRoutine(target, shape, this.descriptor, this.#mayGrow, name);
    return (this.#whole ??=
      this.keeping === "inMemory" ? this.#read(0, this.status.size) : encodedTensor(shape, "uint8", define));
  }

  allowGrowth(): void {
    this.#mayGrow = true;
  }

  grown(): [Backing, number] {
    const now = fstatSync(this.descriptor);
    if (now.size <= this.status.size) return [this, this.status.size];
    const file = new OpenFile(this.descriptor, this.path, now, this.keeping);
    file.allowGrowth();
    return [file, now.size];
  }

  checkUnchanged(): void {
    const [before, now] = [this.status, fstatSync(this.descriptor)];
    if (this.#mayGrow ? now.size >= before.size : now.size === before.size && now.mtimeMs === before.mtimeMs)
      return;
    throw new Error("another program wrote to it while it was being read; try again");
  }

  #read(position: number, bytes: number): Tensor {
    const target = allocate([bytes], "uint8", "cpu");
    readRoutine(target, this.descriptor, position);
    return target;
  }
}

/** A file that is one of a set is mapped by the whole set's size. Unless it `mayHold` a descriptor, it is closed instead. */
export function withOpenFile<Result>(
  path: string,
  body: (source: Source) => Result,
  setSize = 0,
  mayHold = true,
): Result {
  // Opening a pipe would otherwise wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const close = (): void => closeSync(descriptor);
  return withCleanup(close, () => {
    const status = fstatSync(descriptor);
    if (!status.isFile())
      throw new Error(status.isDirectory() ? "it is a folder; name a file inside it" : "it is not a file");
    const { size } = status;
    const isMapped = Math.max(size, setSize) >= SMALLEST_MAPPED;
    const file = new OpenFile(
      descriptor,
      path,
      status,
      !isMapped ? "inMemory" : mayHold ? "mapped" : "closed",
    );
    const result = withProgress(`Reading ${basename(path)}`, size, () =>
      body(new Source(file, path, size, isMapped)),
    );
    file.checkUnchanged();
    return result;
  });
}
