import { ONLY_ASSIGNS } from "../../language/helpers.ts";

/**
 * What a hook gives replaces what it was shown. But `(module, inputs, output) => seen.mean = output.mean()` means only to
 * keep a value, so it is made to give nothing. The result is always a new function, so one hook can be registered twice.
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
