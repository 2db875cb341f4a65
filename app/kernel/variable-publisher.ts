import { getNumThreads } from "../torch/host.ts";
import { describeVariables } from "./describe-value.ts";
import { PUBLISH_EVERY_MILLISECONDS, type WorkerState } from "./messages.ts";
import type { Scope } from "./scope.ts";

/** Tells the window what the variables hold, while a run or a timer is changing them. */
export class VariablePublisher {
  readonly #scope: Scope;
  readonly #send: (state: WorkerState) => void;
  /** The tensors last published. A loop drops each within a step, and the window has yet to read it. */
  readonly #held: unknown[] = [];
  #published = "";
  #timer?: NodeJS.Timeout;

  constructor(scope: Scope, send: (state: WorkerState) => void) {
    this.#scope = scope;
    this.#send = send;
  }

  /** The timer serves an idle worker. It is made afresh, since an interruption may have landed in it. */
  resume(): void {
    this.pause();
    this.#timer = setInterval(() => this.publish(), PUBLISH_EVERY_MILLISECONDS);
  }

  pause(): void {
    clearInterval(this.#timer);
  }

  /** Lets go of old tensors, which the next run may need the room of. */
  release(): void {
    this.#held.length = 0;
  }

  publish(): void {
    const before = this.#published;
    const state = this.snapshot();
    if (this.#published !== before) this.#send(state);
  }

  /** The present state, for the caller to send. */
  snapshot(): WorkerState {
    const variables = describeVariables(this.#scope);
    this.release();
    for (const { name, view } of variables) if (view) this.#held.push(this.#scope.binding(name).value);
    const state = { variables, threads: getNumThreads() };
    this.#published = JSON.stringify(state);
    return state;
  }
}
