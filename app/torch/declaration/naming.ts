import { faultOf } from "../native/addon.ts";

const causes = new WeakMap<Error, string>();

/**
 * Starts an error's message with an operation's name. Each enclosing operation does so in turn, so the name that
 * remains is the one that the user wrote, and the stack starts next to their line. A name that `stays` becomes
 * part of the cause.
 */
export function named(name: string, error: unknown, stays = false): unknown {
  if (!(error instanceof Error) || faultOf(error) === "stopped") return error;
  const cause = causes.get(error) ?? error.message;
  error.message = `${name}: ${cause}`;
  causes.set(error, stays ? error.message : cause);
  Error.captureStackTrace(error, named);
  return error;
}

/** Whether the library has put its name to this error. */
export function isNamed(error: unknown): error is Error {
  return causes.has(error as Error);
}

/** For functions that are not declared as operations. */
export function naming<Result>(name: string, body: () => Result): Result {
  try {
    return body();
  } catch (error) {
    throw named(name, error);
  }
}
