// The thread in which h5wasm runs. It is started from the text of `serve`, so that it needs no bundle of its own;
// that function can therefore use nothing else in this module but types.
import type { Module } from "h5wasm";
import type * as threads from "node:worker_threads";

type Library = typeof Module;

export interface Setup {
  readonly port: threads.MessagePort;
  /** Each side raises its own counter after it posts: the caller the first, and the thread the second. */
  readonly counters: Int32Array;
}

export type Request =
  | { kind: "start"; size: number }
  /** A box of a dataset, which has `length` bytes. */
  | { kind: "read"; path: string; start: readonly number[]; sizes: readonly number[]; length: number };

export type Reply =
  | { kind: "needs"; position: number; length: number }
  | { kind: "done"; value: ArrayBuffer; heapBytes: number }
  | { kind: "failed"; diagnostics: string[] }
  | { kind: "crashed"; message: string }
  /** The thread has ended, through no fault of the file. */
  | { kind: "unloaded"; message: string };

export async function serve(
  { workerData, receiveMessageOnPort }: typeof threads,
  importLibrary: () => Promise<{ default: (options: object) => Promise<Library> }>,
): Promise<never> {
  const { port, counters } = workerData as Setup;
  const fileName = "/opened.h5";
  let library: Library;
  let file: bigint;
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
  async function start(size: number): Promise<void> {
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

  function perform(request: Request): ArrayBuffer {
    if (request.kind === "start") {
      file = library.open(fileName, library.H5F_ACC_RDONLY, false, -1, -1);
      return new ArrayBuffer(0);
    }
    const { path, length } = request;
    const [sizes, corner] = [request.sizes.map(BigInt), request.start.map(BigInt)];
    const steps = sizes.map(() => 1n);
    const address = library._malloc(length);
    if (address === 0) throw new RangeError("out of memory");
    try {
      library.HEAPU8.fill(0, address, address + length);
      if (library.get_dataset_data(file, path, sizes, corner, steps, BigInt(address)) !== 0)
        throw new Error("the data cannot be read");
      return library.HEAPU8.slice(address, address + length).buffer;
    } finally {
      library._free(address);
    }
  }

  for (;;) {
    const request = receive() as Request;
    diagnostics = [];
    // This reads nothing of the file, so a failure here ends the thread.
    if (request.kind === "start") await start(request.size);
    try {
      const value = perform(request);
      // h5wasm ignores most of HDF5's statuses, so what HDF5 prints is the only sign of many failures.
      if (diagnostics.length > 0) send({ kind: "failed", diagnostics });
      else send({ kind: "done", value, heapBytes: library!.HEAPU8.length }, [value]);
    } catch (error) {
      // A trap is a RuntimeError, and leaves the instance in no state to go on.
      if (error instanceof Error && error.name === "Error")
        send({ kind: "failed", diagnostics: [...diagnostics, error.message] });
      else send({ kind: "crashed", message: error instanceof Error ? error.message : "an exception" });
    }
  }
}
