// h5wasm starts asynchronously, and a damaged file can send it into an endless loop. In a thread of its own, it can
// be waited for and be ended.
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { checkStop } from "../../torch/host.ts";
import { Thread } from "../../workers/thread.ts";
import type { Source } from "../io/source.ts";
import { damaged } from "./headers/fields.ts";
import { serve, type Reply, type Request, type Setup } from "./serve.ts";

const TURN_MILLISECONDS = 20;
/** One call may compute for this long, and for a second more for each megabyte that it handles. */
const PATIENCE_MILLISECONDS = 10_000;
const BYTES_PER_MILLISECOND = 1000;
/** HDF5 asks again for the rest of a longer read. */
const LONGEST_READ = 1 << 24;
/** WebAssembly's memory never shrinks, so only ending the thread gives it back. */
const LARGEST_KEPT_HEAP = 1 << 26;

/** HDF5 prints a stack of causes, outermost first. */
function refusalIn(diagnostics: string[]): Error {
  const causes = diagnostics.flatMap((line) => /^\s*#\d+: .*?\(\): (.*)/.exec(line)?.[1] ?? []);
  return damaged(causes.at(-1) ?? diagnostics[0]);
}

export class LibraryThread {
  heapBytes = 0;
  private opened: WeakRef<Source> | undefined;
  private readonly channel = new MessageChannel();
  private readonly counters = new Int32Array(new SharedArrayBuffer(8));
  private readonly thread: Thread;

  /** The library is the build for browsers, because that cannot reach the disk: no link or filter opens another file. */
  constructor(library = new URL("hdf5_util.js", import.meta.resolve("h5wasm"))) {
    const { port2: port } = this.channel;
    // `ask` blocks, so it hears no event from the worker. The worker has to post its own failure.
    const script = `const threads = require("node:worker_threads");
      (${serve.toString()})(threads, () => import(${JSON.stringify(library)})).catch((error) =>
        threads.workerData.port.postMessage({ kind: "unloaded", message: String(error?.message ?? error) }));`;
    const setup: Setup = { port, counters: this.counters };
    this.thread = new Thread({ script }, { setup, transferList: [port] });
    this.thread.worker.unref();
  }

  open(source: Source): void {
    if (this.opened?.deref() !== source) this.ask({ kind: "start", size: source.size }, source);
    this.opened = new WeakRef(source);
  }

  /** `workBytes` is how much data the request makes HDF5 unpack. */
  ask(request: Request, source: Source, workBytes = 0): ArrayBuffer {
    let [waited, readBytes] = [0, 0];
    this.send(request);
    for (;;) {
      checkStop();
      const seen = Atomics.load(this.counters, 1);
      const reply = receiveMessageOnPort(this.channel.port1)?.message as Reply | undefined;
      switch (reply?.kind) {
        case "done":
          this.heapBytes = reply.heapBytes;
          return reply.value;
        case "failed":
          throw refusalIn(reply.diagnostics);
        case "crashed":
          throw new Error(`the HDF5 library failed on it (${reply.message}), so it is probably damaged`);
        case "unloaded":
          throw new Error(`the HDF5 library could not be loaded (${reply.message})`);
        case "needs":
          readBytes = Math.min(readBytes + this.supply(source, reply.position, reply.length), source.size);
          break;
        case undefined:
          waited += this.wait(seen);
          if (waited <= PATIENCE_MILLISECONDS + (workBytes + readBytes) / BYTES_PER_MILLISECOND) break;
          // A thread that the system could not start posts nothing.
          if (request.kind === "start") throw new Error("the HDF5 library did not start");
          throw new Error("the HDF5 library makes no progress in it, so it is probably damaged");
      }
    }
  }

  end(): void {
    this.channel.port1.close();
    void this.thread.end();
  }

  private send(message: Request | Uint8Array): void {
    this.channel.port1.postMessage(message);
    Atomics.add(this.counters, 0, 1);
    Atomics.notify(this.counters, 0);
  }

  private supply(source: Source, position: number, wanted: number): number {
    const start = Math.min(position, source.size);
    const length = Math.min(wanted, source.size - start, LONGEST_READ);
    this.send(source.readBytes(start, length, "a part of it"));
    return length;
  }

  /** Gives the time waited, less any for which the whole process was suspended. */
  private wait(seen: number): number {
    const start = performance.now();
    Atomics.wait(this.counters, 1, seen, TURN_MILLISECONDS);
    return Math.min(performance.now() - start, TURN_MILLISECONDS);
  }
}

let idle: LibraryThread | undefined;
let busy: LibraryThread | undefined;

/** The thread is kept for the next dataset, unless anything went wrong. */
export function withThread<Result>(body: (thread: LibraryThread) => Result): Result {
  // An interrupt by the inspector runs no `finally`, and leaves its thread in the middle of a request.
  busy?.end();
  const thread = (busy = idle ?? new LibraryThread());
  idle = undefined;
  try {
    const result = body(thread);
    if (thread.heapBytes <= LARGEST_KEPT_HEAP) idle = thread;
    return result;
  } finally {
    busy = undefined;
    if (!idle) thread.end();
  }
}
