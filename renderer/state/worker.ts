import { connect, type Functions, type Remote } from "../../app/protocol/calls.ts";

/** A worker that only answers calls. It starts with the first of them, and again with the first after it has ended. */
export class PageWorker<Table extends Functions<Table>> {
  readonly #create: () => Worker;
  #running: { readonly worker: Worker; readonly remote: Remote<Table> } | undefined;

  constructor(create: () => Worker) {
    this.#create = create;
  }

  readonly call: Remote<Table>["call"] = (name, ...given) => {
    if (!this.#running) {
      const worker = this.#create();
      worker.addEventListener("error", () => this.end("The worker could not start"));
      this.#running = { worker, remote: connectTo(worker) };
    }
    return this.#running.remote.call(name, ...given);
  };

  /** Its calls in flight fail for this reason. */
  end(reason: string): void {
    this.#running?.worker.terminate();
    this.#running?.remote.disconnect(reason);
    this.#running = undefined;
  }
}

/** A worker passes its own global scope, and the functions that it serves. */
export function connectTo<Table extends Functions<Table>>(
  scope: { postMessage(data: unknown): void; onmessage: ((event: MessageEvent) => void) | null },
  functions?: object,
): Remote<Table> {
  return connect(
    {
      post: (data) => scope.postMessage(data),
      on: (take) => (scope.onmessage = ({ data }) => take(data)),
    },
    functions,
  );
}
