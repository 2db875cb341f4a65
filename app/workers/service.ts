// A worker that only answers calls.
import { parentPort, workerData } from "node:worker_threads";
import { connect, type Functions, type Remote } from "../protocol/calls.ts";
import { watchStopFlag } from "../torch/host.ts";
import { type Entry, Thread } from "./thread.ts";

/** The host's end. It keeps the process alive only while a call is in flight, and fails its calls if the worker ends. */
export class Service<Table extends Functions<Table>> extends Thread {
  readonly #remote: Remote<Table>;
  readonly #callsInFlight = new Set<Promise<unknown>>();

  /** The worker may call the functions in `own`. */
  constructor(entry: Entry, own?: object) {
    super(entry);
    const { worker } = this;
    this.#remote = connect(
      { post: (data) => worker.postMessage(data), on: (take) => worker.on("message", take) },
      own,
    );
    void this.ended.then(({ error, isOutOfMemory }) =>
      this.#remote.disconnect(
        isOutOfMemory
          ? `it needs more than the ${this.heapMegabytes} MB of JavaScript memory that a worker may have`
          : (error?.message ?? "its worker has ended"),
      ),
    );
  }

  readonly call: Remote<Table>["call"] = (name, ...given) => {
    this.worker.ref();
    const result = this.#remote.call(name, ...given).finally(() => {
      this.#callsInFlight.delete(result);
      if (this.#callsInFlight.size === 0) this.worker.unref();
    });
    this.#callsInFlight.add(result);
    return result;
  };

  /** Ends the worker once its calls have stopped and unwound, so that they remove what they have half written. */
  async close(): Promise<void> {
    this.stop();
    await Promise.allSettled(this.#callsInFlight);
    await this.end();
  }
}

/** The worker's end. It gives a way to call the host. */
export function serveCalls<Host extends Functions<Host>>(
  functions: object,
  messageOf?: (error: unknown) => string,
): Remote<Host> {
  const port = parentPort!;
  watchStopFlag((workerData as Pick<Thread, "flags">).flags);
  return connect(
    { post: (data) => port.postMessage(data), on: (take) => port.on("message", take) },
    functions,
    messageOf,
  );
}
