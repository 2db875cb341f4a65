// The thread in which h5wasm runs. It is started from the text of `serve`, so that it needs no bundle of its own;
// that function can therefore use nothing else in this module but types.
import type { Module } from "h5wasm";
import type * as threads from "node:worker_threads";

export type Library = typeof Module;

export interface Setup {
  readonly port: threads.MessagePort;
  /** Each side raises its own counter after it posts: the caller the first, and the thread the second. */
  readonly counters: Int32Array;
}

export type Request =
  | { kind: "start"; fileName: string; size: number }
  | { kind: "call"; name: string; parameters: unknown[] }
  /**
   * The function's last parameter is an address, at which it leaves `length` bytes. Given `itemBytes`, those are a
   * 32-bit count and pointer for each ragged list, or with 0 a pointer for each string.
   */
  | { kind: "read"; name: string; parameters: unknown[]; length: number; itemBytes?: number };

/** The bytes of all lists, one after another, and where each ends. */
export interface Lists {
  readonly buffer: ArrayBuffer;
  readonly ends: Uint32Array;
}

export type Reply =
  | { kind: "needs"; position: number; length: number }
  | { kind: "done"; value: unknown; heapBytes: number }
  | { kind: "failed"; diagnostics: string[] }
  | { kind: "crashed"; message: string }
  /** The thread has ended, through no fault of the file. */
  | { kind: "unloaded"; message: string };

export async function serve(
  { workerData, receiveMessageOnPort }: typeof threads,
  importLibrary: () => Promise<{ default: (options: object) => Promise<Library> }>,
): Promise<never> {
  const { port, counters } = workerData as Setup;
  let library: Library;
  let diagnostics: string[] = [];

  function send(reply: Reply, transferred: ArrayBuffer[] = []): void {
    port.postMessage(reply, transferred);
    Atomics.add(counters, 1, 1);
    Atomics.notify(counters, 1);
  }

  function receive(): unknown {
    for (;;) {
      const seen = Atomics.load(counters, 0);
      const received = receiveMessageOnPort(port);
      if (received) return received.message;
      Atomics.wait(counters, 0, seen);
    }
  }

  /** A fresh instance, in whose private file system there is one file, whose bytes the caller supplies. */
  async function start(fileName: string, size: number): Promise<void> {
    const { default: instantiate } = await importLibrary();
    const note = (line: string): unknown => diagnostics.length < 200 && diagnostics.push(line);
    library = await instantiate({ noInitialRun: true, print: note, printErr: note });
    library.FS.writeFile(fileName, "");
    const node = library.FS.lookupPath(fileName, {}).node as { usedBytes?: number; stream_ops?: object };
    node.usedBytes = size;
    node.stream_ops = {
      ...node.stream_ops,
      read(_stream: unknown, heap: Int8Array, address: number, length: number, position: number): number {
        send({ kind: "needs", position, length });
        const bytes = receive() as Uint8Array;
        new Uint8Array(heap.buffer).set(bytes, address);
        return bytes.length;
      },
    };
  }

  function gather(words: Uint32Array, itemBytes: number): Lists {
    const heap = library.HEAPU8;
    const pointers = itemBytes === 0 ? words : words.filter((_, index) => index % 2 === 1);
    let total = 0;
    const ends = pointers.map((pointer, index) => {
      if (pointer !== 0)
        total += itemBytes === 0 ? heap.indexOf(0, pointer) - pointer : words[2 * index] * itemBytes;
      return total;
    });
    if (total > heap.length) throw new Error("a list is longer than the file");
    const bytes = new Uint8Array(total);
    pointers.forEach((pointer, index) => {
      const start = ends[index - 1] ?? 0;
      bytes.set(heap.subarray(pointer, pointer + ends[index] - start), start);
      library._free(pointer);
    });
    return { buffer: bytes.buffer, ends };
  }

  function perform(request: Exclude<Request, { kind: "start" }>): unknown {
    const run = Reflect.get(library, request.name) as (...parameters: unknown[]) => unknown;
    if (request.kind === "call") return run(...request.parameters);
    const address = library._malloc(request.length);
    if (address === 0) throw new RangeError("out of memory");
    try {
      library.HEAPU8.fill(0, address, address + request.length);
      if (run(...request.parameters, BigInt(address)) !== 0) throw new Error("the data cannot be read");
      const { buffer } = library.HEAPU8.slice(address, address + request.length);
      return request.itemBytes === undefined ? buffer : gather(new Uint32Array(buffer), request.itemBytes);
    } finally {
      library._free(address);
    }
  }

  for (;;) {
    const request = receive() as Request;
    diagnostics = [];
    // This reads nothing of the file, so a failure here ends the thread.
    if (request.kind === "start") await start(request.fileName, request.size);
    try {
      const value = request.kind === "start" ? undefined : perform(request);
      // h5wasm ignores most of HDF5's statuses, so what HDF5 prints is the only sign of many failures.
      if (diagnostics.length > 0) send({ kind: "failed", diagnostics });
      else
        send(
          { kind: "done", value, heapBytes: library!.HEAPU8.length },
          value instanceof ArrayBuffer ? [value] : [],
        );
    } catch (error) {
      // A trap is a RuntimeError, and leaves the instance in no state to go on.
      if (error instanceof Error && error.name === "Error")
        send({ kind: "failed", diagnostics: [...diagnostics, error.message] });
      else send({ kind: "crashed", message: error instanceof Error ? error.message : "an exception" });
    }
  }
}
