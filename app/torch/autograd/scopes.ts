// Turning recording off and on.
import { types } from "node:util";
import { describe } from "../tensor.ts";
import { recording, setRecording, withRecording } from "./mode.ts";

function within<Result>(name: string, enabled: boolean, body: () => Result): Result {
  if (typeof body !== "function")
    throw new TypeError(
      `${name}: expected a function, as in torch.${name}(() => …), but got ${describe(body)}`,
    );
  // Whatever follows an await or a yield would run outside the scope.
  if (types.isAsyncFunction(body) || types.isGeneratorFunction(body)) {
    throw new TypeError(
      `${name}: the function may not be async or a generator; wrap the parts between its pauses, or use torch.setGradEnabled`,
    );
  }
  return withRecording(enabled, body);
}

/**
 * Runs a function without recording anything, and gives its result. Leaves may be changed in place inside it.
 * @example const w = torch.ones(1).requiresGrad_(); torch.noGrad(() => w * 2).requiresGrad // false
 */
export function noGrad<Result>(body: () => Result): Result {
  return within("noGrad", false, body);
}

/**
 * Runs a function with recording on, even inside `noGrad`.
 * @example const w = torch.ones(1).requiresGrad_(); torch.noGrad(() => torch.enableGrad(() => w * 2)).requiresGrad // true
 */
export function enableGrad<Result>(body: () => Result): Result {
  return within("enableGrad", true, body);
}

/**
 * Turns recording on or off for this notebook, or until the end of the enclosing `noGrad` or `enableGrad`.
 * @example torch.enableGrad(() => { torch.setGradEnabled(false); return torch.isGradEnabled() }) // false
 */
export function setGradEnabled(enabled: boolean): void {
  if (typeof enabled !== "boolean")
    throw new TypeError(`setGradEnabled: expected true or false, but got ${describe(enabled)}`);
  setRecording(enabled);
}

/**
 * Whether operations on tracked tensors are being recorded.
 * @example torch.noGrad(torch.isGradEnabled) // false
 */
export function isGradEnabled(): boolean {
  return recording;
}
