import { markNextCallInner } from "../declaration/operation.ts";
import { setFewestFused } from "../fusion/fuse.ts";

/** Calls a method as lowered code does when the result goes straight to another operation. */
export function inner(receiver, method, ...args) {
  markNextCallInner(receiver[method]);
  return receiver[method](...args);
}

/** Runs `body` with every result of at least so many elements deferred. */
export function withFewestFused(count, body) {
  setFewestFused(count);
  try {
    return body();
  } finally {
    setFewestFused(undefined);
  }
}
