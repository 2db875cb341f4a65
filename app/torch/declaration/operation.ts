// The one path from a declaration to a function, a method, an in-place method and `{ out }`. This folder also gives
// each form its arguments by name, its types, and the name at the start of its errors.
//
// An update of a tracked tensor, such as `mul_`, is computed apart and then written. A saved tensor that the write is
// about to change is copied first.
import { beforeWriting, isTracking } from "../autograd/recording.ts";
import { tracksWrites } from "../autograd/writes.ts";
import { asType } from "../elements/copy.ts";
import { callUnfused, callWith, fuse, withoutFusion, type Run } from "../fusion/fuse.ts";
import { isPlainObject } from "../members.ts";
import type { PublicTensor } from "../methods.ts";
import { Tensor } from "../tensor.ts";
import { noteChosenType } from "../types/default-type.ts";
import { Mismatch, bind } from "./binding.ts";
import { adoptTypeOf, deliverInPlace, deliverOut } from "./delivery.ts";
import { hasTracked, recorderFor, type Derivative } from "./derivative.ts";
import { named } from "./naming.ts";
import type { Callable, Form, ParameterList, Signature, Values, FunctionsOf } from "./signatures.ts";

export const FUNCTION = ["function"] as const;
export const METHOD = ["method"] as const;
export const FUNCTION_AND_METHOD = ["function", "method"] as const;
export const EVERY_FORM = ["function", "method", "inPlace"] as const;

/**
 * Throws if a user's own call must not run, and may give a function that is to see a new result. Calls from one operation
 * to another skip it.
 */
export type Check<List extends ParameterList> = (
  ...values: Values<List>
) => ((result: Tensor) => void) | undefined;

interface Declaration<List extends ParameterList, Result, Offered extends Form, Receiver extends string> {
  /** By default it is a function alone. One that exists only to change its tensor is a method whose name ends in `_`. */
  readonly forms?: readonly Offered[];
  /** In PyTorch's order. */
  readonly parameters: List;
  /** The parameter that a method's own tensor stands for, if it is not the first. */
  readonly receiver?: Receiver;
  readonly derivative?: NoInfer<Derivative<List>>;
  readonly check?: NoInfer<Check<List>>;
  /**
   * Computes the result. `target` is where the caller wants it; `run` may write there and return it to save a copy,
   * once nothing can go wrong any more.
   */
  readonly run: (...values: [...Values<List>, target?: Tensor]) => Result;
}

/** Operations call each other through this, whichever forms users get. */
export type Overloads<Signatures extends readonly Signature[]> = Callable<Signatures, "function", Tensor> & {
  readonly name: string;
  readonly signatures: Signatures;
  readonly forms: Partial<Record<Form, (this: unknown, ...args: unknown[]) => unknown>>;
};

export type Operation<
  List extends ParameterList,
  Result = Tensor,
  Offered extends Form = "function" | "method",
  Receiver = List[0]["name"],
> = Overloads<[Signature<List, Result, Offered, Receiver>]>;

/**
 * Is shown a call's values before it runs, and gives a check for its result. A call that `mutates` writes to
 * the first.
 */
export type Watcher = (values: readonly unknown[], mutates: boolean) => (result: unknown) => void;

/** It sees only the calls that users make, and not those of one operation to another. */
export let watcher: Watcher | undefined;

export function setWatcher(next: Watcher | undefined): void {
  watcher = next;
}

/** The result is made apart from the target, since a derivative may need what that holds now. */
function record(signature: Signature, values: unknown[], target: Tensor | undefined): unknown {
  return target ? beforeWriting(target, () => signature.record(values)) : signature.record(values);
}

function recordUnfused(signature: Signature, values: unknown[], target: Tensor | undefined): unknown {
  return withoutFusion(values, () => record(signature, values, target));
}

let innerForm: unknown;

/** Says that the result of the call of this form that is about to be made goes straight to another operation. */
export function markNextCallInner(form: unknown): void {
  innerForm = form;
}

function dispatch(
  name: string,
  signatures: readonly Signature[],
  args: unknown[],
  isFromUser: boolean,
  inPlace?: Tensor,
  isInner = false,
): unknown {
  const last = args[args.length - 1];
  const options = !(last instanceof Tensor) && isPlainObject(last) ? last : undefined;
  const count = options ? args.length - 1 : args.length;
  let closest: Mismatch | undefined;
  for (let place = 0; place < signatures.length; place++) {
    const signature = signatures[place];
    const run = signature.run as Run;
    const values = bind(signature.parameters, args, count, options, inPlace === undefined);
    if (values instanceof Mismatch) {
      if (closest === undefined || values.progress > closest.progress) closest = values;
      continue;
    }
    const onResult = isFromUser ? signature.check?.(...(values as never)) : undefined;
    const out = options?.out;
    if (out instanceof Tensor) adoptTypeOf(out, signature.parameters, values);
    const target = inPlace ?? (out instanceof Tensor ? out : undefined);
    // A watched result is checked before it is delivered, so that the target stays as it was.
    const check = isFromUser ? watcher?.(values, name.endsWith("_") && !inPlace) : undefined;
    const isRecorded = isTracking() && ((target !== undefined && tracksWrites(target)) || hasTracked(values));
    let result: unknown;
    if (!isFromUser) result = isRecorded ? record(signature, values, target) : callWith(run, values, target);
    else if (isRecorded) result = recordUnfused(signature, values, target);
    else if (check) result = callUnfused(run, values, undefined);
    else result = fuse(run, values, target, isInner);
    check?.(target && result instanceof Tensor ? asType(result, target.dtype) : result);
    if (isFromUser && !target && result instanceof Tensor) {
      onResult?.(result);
      if (result.sizes.length === 0 && result.memory !== (values[0] as Tensor | null)?.memory)
        result.memory.isResult = true;
      if (name === "double" || values.includes("float64")) noteChosenType(result);
    }
    if (inPlace) return deliverInPlace(inPlace, result as Tensor);
    return out == null ? result : deliverOut(out, result, signature.forms.includes("inPlace"));
  }
  throw new TypeError(closest?.explain());
}

const userForms = new WeakSet<object>();

/** The names of all operations' functions and methods. */
export const operationNames = new Set<string>();

/** Whether the value is an operation's function or method, as users get it. */
export function isOperation(value: unknown): boolean {
  return userForms.has(value as object);
}

function build(name: string, signatures: readonly Signature[]): unknown {
  const invoke = (
    label: string,
    among: readonly Signature[],
    args: unknown[],
    isFromUser: boolean,
    inPlace?: Tensor,
    form?: unknown,
  ): unknown => {
    const isInner = innerForm === form && isFromUser;
    innerForm = undefined;
    try {
      return dispatch(label, among, args, isFromUser, inPlace, isInner);
    } catch (error) {
      throw named(label, error);
    }
  };
  const makeForm = (form: Form): unknown => {
    const label = form === "inPlace" ? `${name}_` : name;
    const among = signatures.filter(({ forms }) => forms.includes(form));
    const { parameters, receiver } = among[0];
    const place = Math.max(
      0,
      parameters.findIndex((parameter) => parameter.name === receiver),
    );
    const made: (this: Tensor, ...args: unknown[]) => unknown =
      form === "function"
        ? (...args: unknown[]): unknown => invoke(label, among, args, true, undefined, made)
        : function (this: Tensor, ...args: unknown[]): unknown {
            const all = new Array<unknown>(args.length + 1);
            for (let from = 0; from < args.length; from++) all[from < place ? from : from + 1] = args[from];
            all[Math.min(place, args.length)] = this;
            return invoke(label, among, all, true, form === "inPlace" ? this : undefined, made);
          };
    userForms.add(made);
    operationNames.add(label.slice(label.lastIndexOf(".") + 1));
    return Object.defineProperty(made, "name", { value: label });
  };
  const offered = new Set(signatures.flatMap(({ forms }) => forms));
  const forms = Object.fromEntries([...offered].map((form) => [form, makeForm(form)]));
  const internal = (...args: unknown[]): unknown => invoke(name, signatures, args, false);
  return Object.assign(Object.defineProperty(internal, "name", { value: name }), { signatures, forms });
}

export function operation<
  const List extends ParameterList,
  Result,
  Offered extends Form = "function",
  Receiver extends string = List[0]["name"],
>(
  name: string,
  declaration: Declaration<List, Result, Offered, Receiver>,
): Operation<List, Result, Offered, Receiver> {
  const { parameters, run, derivative } = declaration;
  const signature = {
    forms: FUNCTION,
    ...declaration,
    record: recorderFor(name, parameters, run as never, derivative as never),
  };
  return build(name, [signature]) as Operation<List, Result, Offered, Receiver>;
}

/** Any operation. */
export type Declared = Pick<Overloads<readonly Signature[]>, "name" | "signatures" | "forms">;

type Joined<Items> = Items extends readonly [infer First extends Declared, ...infer Rest]
  ? [...First["signatures"], ...Joined<Rest>]
  : [];

/** One name for several signatures. The first that fits the arguments runs. */
export function overloaded<const Items extends readonly Declared[]>(
  ...operations: Items
): Overloads<Joined<Items>> {
  const signatures = operations.flatMap((item) => item.signatures);
  return build(operations[0].name, signatures) as Overloads<Joined<Items>>;
}

/** The functions that users call, from a module of operations. */
export function functionsOf<All extends Record<string, Declared>>(
  declared: All,
): FunctionsOf<All, PublicTensor> {
  const entries = Object.entries(declared).map(([name, { forms }]) => [name, forms.function]);
  return Object.fromEntries(entries.filter(([, form]) => form)) as FunctionsOf<All, PublicTensor>;
}
