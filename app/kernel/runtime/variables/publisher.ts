import { retained } from "../../../display/describe-tensor.ts";
import { type GradientWatch, watchesOf } from "../../../display/gradient-watch.ts";
import type { Gradients, Watch } from "../../../protocol/kernel.ts";
import { getNumThreads } from "../../../torch/host.ts";
import { PUBLISH_EVERY_MILLISECONDS, type WorkerState } from "../../messages.ts";
import type { Scope } from "../loading/scope.ts";
import { survey, unlessItFails } from "./survey.ts";

/** So few characters cost less to publish than a small cell does to run. */
const SHORT_STATE = 4000;

/** Tells the window what the variables hold, while a run or a timer is changing them. */
export class VariablePublisher {
  readonly #scope: Scope;
  readonly #shownWatches: () => readonly GradientWatch[];
  readonly #send: (state: WorkerState) => void;
  /** The tensors last published. A loop drops each within a step, and the window has yet to read it. */
  readonly #held = new Set<unknown>();
  #watch: Watch = { opened: [], filter: "" };
  #published = "";
  #publishedAt = 0;
  #timer?: NodeJS.Timeout;

  constructor(
    scope: Scope,
    shownWatches: () => readonly GradientWatch[],
    send: (state: WorkerState) => void,
  ) {
    this.#scope = scope;
    this.#shownWatches = shownWatches;
    this.#send = send;
  }

  /** Whether the last state is long and recent. Listing such a one after each of many cells would take quadratic time. */
  get canWait(): boolean {
    const age = performance.now() - this.#publishedAt;
    return this.#published.length > SHORT_STATE && age < PUBLISH_EVERY_MILLISECONDS;
  }

  /** The timer serves an idle worker. It is made afresh, since an interruption may have landed in it. */
  resume(): void {
    this.pause();
    this.#timer = setInterval(() => this.publish(), PUBLISH_EVERY_MILLISECONDS).unref();
  }

  pause(): void {
    clearInterval(this.#timer);
  }

  /** Lets go of old tensors, since the next run may need their memory. */
  release(): void {
    this.#held.clear();
  }

  watch(watch: Watch): void {
    this.#watch = watch;
    this.publish();
  }

  publish(): void {
    const before = this.#published;
    const state = this.snapshot();
    if (this.#published !== before) this.#send(state);
  }

  /** The present state, for the caller to send. */
  snapshot(): WorkerState {
    const { variables, tensors } = survey(this.#scope, this.#watch);
    this.release();
    for (const tensor of tensors) this.#held.add(retained(tensor));
    const gradients: Record<string, Gradients[string]> = {};
    for (const watch of [...watchesOf(tensors), ...this.#shownWatches()]) {
      if (!watch.latest) continue;
      gradients[watch.id] = unlessItFails(() => watch.describe());
      this.#held.add(watch.latest);
    }
    const state = { variables, gradients, threads: getNumThreads() };
    this.#published = JSON.stringify(state);
    this.#publishedAt = performance.now();
    return state;
  }
}
