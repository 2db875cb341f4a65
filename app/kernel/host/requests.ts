// The main thread's half of the requests that a worker serves even while a cell runs.
import type { MessagePort } from "node:worker_threads";
import { Failure } from "../../protocol/failure.ts";
import { type Answer, type Question, type Request, SERVE_REQUESTS } from "../messages.ts";

/** They have a channel of their own, which a busy worker can empty without meeting its next command. */
export class Requests {
  readonly #port: MessagePort;
  readonly #flags: Int32Array;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #hasEnded = false;

  constructor(port: MessagePort, flags: Int32Array) {
    this.#port = port;
    this.#flags = flags;
  }

  send<Result>(request: Request): Promise<Result> {
    const id = ++this.#lastId;
    const answer = new Promise<Result>((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    if (this.#hasEnded) this.end();
    else {
      this.#port.postMessage({ id, request } satisfies Question);
      Atomics.or(this.#flags, 0, SERVE_REQUESTS);
    }
    return answer;
  }

  receive(answer: Answer): void {
    const waiter = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    // An idle worker does not clear the flag, and a poll that fires slows the next cell's loops.
    if (this.#waiting.size === 0) Atomics.and(this.#flags, 0, ~SERVE_REQUESTS);
    if ("failure" in answer) waiter?.reject(new Failure(answer.code, answer.failure));
    else waiter?.resolve(answer.result);
  }

  end(): void {
    this.#hasEnded = true;
    this.#port.close();
    for (const id of this.#waiting.keys())
      this.receive({ id, code: "ENDED", failure: "The notebook's kernel has ended." });
  }
}
