// The worker's half of the requests that it serves even while a cell runs.
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { codeOf } from "../../protocol/failure.ts";
import { watchStopFlag } from "../../torch/host.ts";
import type { Answer, Question, Request } from "../messages.ts";
import { flags } from "../runtime/safepoint.ts";

/** Stop is for the cell. An edit is short, and one that heard it would be left half made. */
const NEVER_STOPPED = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

export class RequestServer {
  readonly #port: MessagePort;
  readonly #handle: (request: Request) => unknown;
  readonly #answer: (answer: Answer) => void;
  #servingId: number | undefined;

  constructor(port: MessagePort, handle: (request: Request) => unknown, answer: (answer: Answer) => void) {
    this.#port = port;
    this.#handle = handle;
    this.#answer = answer;
    port.on("message", (question: Question) => this.#serve(question));
  }

  /** For a safepoint, where no message event can arrive. */
  serveWaiting(): void {
    for (let next; (next = receiveMessageOnPort(this.#port));) this.#serve(next.message as Question);
  }

  /** A forced interruption skips `catch` and `finally`, so a request that it has landed in is ended here. */
  recover(): void {
    const id = this.#servingId;
    if (id !== undefined)
      this.#finish({ id, code: "STOPPED", failure: "Stop interrupted the edit. Check the values." });
  }

  #serve({ id, request }: Question): void {
    this.recover();
    this.#servingId = id;
    watchStopFlag(NEVER_STOPPED);
    try {
      this.#finish({ id, result: this.#handle(request) });
    } catch (error) {
      this.#finish({ id, code: codeOf(error), failure: (error as Error).message });
    }
  }

  #finish(answer: Answer): void {
    watchStopFlag(flags);
    this.#answer(answer);
    this.#servingId = undefined;
  }
}
