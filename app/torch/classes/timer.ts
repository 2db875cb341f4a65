// Clocks, in seconds.
import { describe } from "../tensor.ts";

/**
 * A moment in seconds, to give to `toc`.
 * @example torch.toc(torch.tic()) < 1 // true
 */
export function tic(): number {
  return performance.now() / 1000;
}

/**
 * The seconds since a moment that `tic` gave.
 * @example torch.toc(torch.tic() - 60) >= 60 // true
 */
export function toc(start: number): number {
  if (typeof start !== "number")
    throw new TypeError(`toc: expected what tic() gave, but got ${describe(start)}`);
  return tic() - start;
}

interface Times {
  real: number;
  user: number;
  sys: number;
}

function now(): Times {
  const { user, system } = process.cpuUsage();
  return { real: tic(), user: user / 1e6, sys: system / 1e6 };
}

function minus(a: Times, b: Times): Times {
  return { real: a.real - b.real, user: a.user - b.user, sys: a.sys - b.sys };
}

/** A stopwatch, which starts when it is made. */
export class Timer {
  #start = now();
  #stopped: Times | undefined;

  /**
   * The seconds so far: `real` by the clock, and the whole process's `user` and `sys` processor time.
   * @example Object.keys(torch.Timer().time()) // ["real", "user", "sys"]
   */
  time(): Times {
    return minus(this.#stopped ?? now(), this.#start);
  }

  /**
   * Pauses the timer.
   * @example const timer = torch.Timer().stop(); timer.time().real === timer.time().real // true
   */
  stop(): this {
    this.#stopped ??= now();
    return this;
  }

  /**
   * Goes on from where `stop` paused.
   * @example torch.Timer().stop().resume().time().real >= 0 // true
   */
  resume(): this {
    if (this.#stopped) this.#start = minus(now(), this.time());
    this.#stopped = undefined;
    return this;
  }

  /**
   * Goes back to zero, and stays running or stopped as it was.
   * @example torch.Timer().stop().reset().time().real // 0
   */
  reset(): this {
    this.#start = this.#stopped ?? now();
    return this;
  }
}
