import { STOP } from "../messages.ts";
import { interruptWorker } from "./interrupt-worker.ts";

const ASK_EVERY_MILLISECONDS = 20;
/** Long enough for the flag to work, which lets `finally` blocks run, and short enough to feel immediate. */
const INTERRUPT_AFTER_MILLISECONDS = 100;
/** By now the worker is in one call that nothing can end. The stop still takes effect when that returns. */
const GIVE_UP_AFTER_MILLISECONDS = 500;

export interface StopTarget {
  readonly workerName: string;
  readonly flags: Int32Array;
  /** Sends a question that the worker can answer only once its event loop is free. */
  ask(attempt: number): void;
  onUnstoppable(): void;
}

/** Stops a worker by its flag and, while that has not worked, through the inspector. */
export class Stopper {
  readonly #target: StopTarget;
  #timer?: NodeJS.Timeout;
  #abandonInterruption?: () => void;
  #attempt = 0;
  /** An answer to an earlier attempt than this says nothing of the worker's present state. */
  #firstValidAttempt = 0;

  constructor(target: StopTarget) {
    this.#target = target;
  }

  get active(): boolean {
    return this.#timer !== undefined;
  }

  start(): void {
    if (this.active) return;
    Atomics.or(this.#target.flags, 0, STOP);
    let interruptAt = performance.now() + INTERRUPT_AFTER_MILLISECONDS;
    let giveUpAt = performance.now() + GIVE_UP_AFTER_MILLISECONDS;
    const askAfresh = (): void => {
      this.#firstValidAttempt = ++this.#attempt;
      this.#target.ask(this.#attempt);
    };
    this.#timer = setInterval(() => {
      const now = performance.now();
      if (now >= interruptAt) {
        interruptAt = Infinity;
        this.#abandonInterruption = interruptWorker(this.#target.workerName, () => {
          if (!this.active) return;
          this.#abandonInterruption = undefined;
          interruptAt = performance.now() + INTERRUPT_AFTER_MILLISECONDS;
          askAfresh();
        });
      }
      if (now >= giveUpAt) {
        giveUpAt = Infinity;
        this.#target.onUnstoppable();
      }
      // An interruption that finds the worker idle waits for some JavaScript to end, so keep giving it some.
      this.#target.ask(++this.#attempt);
    }, ASK_EVERY_MILLISECONDS);
    askAfresh();
  }

  /** Whether this answer ends the stop. None does while an interruption could still hit the next cell. */
  accept(attempt: number): boolean {
    if (!this.active || this.#abandonInterruption || attempt < this.#firstValidAttempt) return false;
    this.end();
    Atomics.and(this.#target.flags, 0, ~STOP);
    return true;
  }

  end(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#abandonInterruption?.();
    this.#abandonInterruption = undefined;
  }
}
