// What `model(x)` does beside `forward`.
import { isNamed } from "../../declaration/naming.ts";
import { isPlainObject } from "../../members.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, describe } from "../../tensor.ts";
import { checkFields, classNameOf, internalsOf } from "./internals.ts";
import type { AnyModule, Module, Output } from "./module.ts";
import { walk } from "./parts.ts";

export type ForwardPreHook = (module: AnyModule, inputs: PublicTensor[]) => unknown;
export type ForwardHook = (module: AnyModule, inputs: PublicTensor[], output: Output) => unknown;

/** Sees each module's result, after its hooks, and gives what is to be used. */
type Observer = (module: Module, output: unknown) => unknown;

let observer: Observer | undefined;

export function observing<Result>(next: Observer, body: () => Result): Result {
  const outer = observer;
  observer = outer ? (module, output) => outer(module, next(module, output)) : next;
  try {
    return body();
  } finally {
    observer = outer;
  }
}

/** An interrupted cell runs no `finally`. */
export function stopObserving(): void {
  observer = undefined;
}

/**
 * Whether a hook's result is meant as a replacement. An arrow function may return something by accident, such as the
 * length from `push`.
 */
const replaces = (value: unknown): boolean =>
  value instanceof Tensor || Array.isArray(value) || isPlainObject(value);

const isZeroDimensional = (value: unknown): boolean => value instanceof Tensor && value.ndim === 0;

const origins = new WeakMap<Error, { readonly module: Module; readonly message: string }>();

/** A library error from inside a layer passes each enclosing module, and ends up with its name in the outermost. */
function locate(error: unknown, module: Module): void {
  if (!isNamed(error)) return;
  const origin = origins.get(error);
  if (!origin) return void origins.set(error, { module, message: error.message });
  const name = walk(module).find(([, inner]) => inner === origin.module)?.[0];
  if (name) error.message = `${origin.message} (in layer "${name}", ${classNameOf(origin.module)})`;
}

export function call(module: AnyModule, given: unknown[]): unknown {
  const internals = internalsOf(module);
  checkFields(module);
  let inputs = given as PublicTensor[];
  try {
    for (const hook of internals.preHooks) {
      const returned = hook(module, inputs);
      if (replaces(returned)) inputs = (Array.isArray(returned) ? returned : [returned]) as PublicTensor[];
    }
    let output = module.forward(...inputs);
    for (const hook of internals.hooks) {
      const returned = hook(module, inputs, output as Output);
      if (isZeroDimensional(returned) && output instanceof Tensor && !isZeroDimensional(output)) {
        throw new TypeError(
          `a forward hook of ${classNameOf(module)} gave a single number in place of ${describe(output)}. ` +
            "To keep the output, put braces round the hook's body",
        );
      }
      if (replaces(returned)) output = returned;
    }
    return observer ? observer(module, output) : output;
  } catch (error) {
    locate(error, module);
    throw error;
  }
}
