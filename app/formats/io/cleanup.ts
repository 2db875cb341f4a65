// A forced Stop unwinds a cell without running any `finally`, which would leave files open and half written. So the
// kernel runs a save's clean-up afterwards. If the worker itself has ended, its host removes the temporary file.

const pending: (() => void)[] = [];

/** As `try` and `finally` around a synchronous `body`, but what a forced Stop skips is left for `cleanUp`. */
export function withCleanup<Result>(cleanup: () => void, body: () => Result): Result {
  const depth = pending.push(cleanup) - 1;
  try {
    return body();
  } finally {
    cleanUp(depth);
  }
}

/** Each is taken off before it runs, so that no descriptor is closed twice. */
export function cleanUp(depth = 0): void {
  while (pending.length > depth) pending.pop()!();
}
