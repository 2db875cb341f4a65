import { ONLY_ASSIGNS } from "../../language/helpers.ts";

/**
 * A hook's result replaces the value that it was given. But `(module, inputs, output) => seen.mean = output.mean()`
 * only means to store a value, so the result of an arrow function that only assigns is dropped. This always returns a
 * new function, so one hook can be registered twice.
 */
export function asHook<Given extends unknown[]>(
  hook: (...given: Given) => unknown,
): (...given: Given) => unknown {
  const onlyAssigns = Function.prototype.toString
    .call(hook)
    .split(/=>|\)\s*\{/)[0]
    .includes(ONLY_ASSIGNS);
  return onlyAssigns ? (...given) => void hook(...given) : (...given) => hook(...given);
}
