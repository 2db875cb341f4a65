// The one path from a built-in layer's declaration to its class. The declaration also gives the editor the layer's
// signature.
import type { Device } from "../../../protocol/device.ts";
import type { DType } from "../../../protocol/dtype.ts";
import { withRecording } from "../../autograd/mode.ts";
import type { Callable } from "../../classes/callable.ts";
import { valuesByName, valuesOf } from "../../declaration/binding.ts";
import { naming } from "../../declaration/naming.ts";
import { INPUT, type Parameter as Argument } from "../../declaration/parameters.ts";
import type { Arguments, ParameterList, Signature, Values } from "../../declaration/signatures.ts";
import { snakeCase } from "../../declaration/spelling.ts";
import type { Sizes } from "../../layout/shape.ts";
import type { PublicTensor } from "../../methods.ts";
import { type Tensor, allocate } from "../../tensor.ts";
import { defaultFloatingType, noteChosenType } from "../../types/default-type.ts";
import { moveModule } from "./conversion.ts";
import { guardParameter, internalsOf } from "./internals.ts";
import { Module } from "./module.ts";
import { Parameter } from "./parameter.ts";

type Published<Value> = Value extends Tensor ? PublicTensor : Value;

type Settings<List extends ParameterList> = {
  [Each in List[number] as Each["name"]]: Each extends Argument<string, unknown, infer Value>
    ? Published<Value>
    : never;
};

type Given<List extends ParameterList> = { [Index in keyof Values<List>]: Published<Values<List>[Index]> };

type Fields<List extends ParameterList, State> = Module &
  Omit<Settings<List>, keyof State | "device" | "dtype"> &
  State;

interface Declaration<List extends ParameterList, State, Inputs extends ParameterList, Result> {
  /** The constructor's, in PyTorch's order. Each becomes a field. */
  readonly parameters: List;
  /** Those of `forward`, unless it takes one tensor. */
  readonly inputs?: Inputs;
  /** Checks the settings, and gives further fields in PyTorch's order. */
  readonly create?: (settings: Settings<List>) => State;
  readonly buffers?: readonly string[];
  /** Gives the parameters their first values. Nothing is recorded. */
  readonly reset?: (self: Fields<List, State>) => void;
  readonly describe?: (self: Fields<List, State>) => string;
  readonly forward: (self: Fields<List, State>, ...inputs: Given<Inputs>) => Result;
}

type Layer<List extends ParameterList, State, Inputs extends ParameterList, Result> = ((
  ...inputs: Arguments<Inputs>
) => Result) &
  Fields<List, State> & {
    /** Draws the parameters afresh. */
    resetParameters(): void;
  };

/** The editor and the reference read `signatures` as they do an operation's, and `forwards` likewise. */
export type LayerClass<List extends ParameterList, State, Inputs extends ParameterList, Result> = Callable<
  Layer<List, State, Inputs, Result>,
  Arguments<List>
> & {
  readonly signatures: [Signature<List, undefined, "function">];
  readonly forwards: [Signature<Inputs, Result, "function">];
};

/** Lets a class be called without `new`. A proxy would hide every subclass from the list of variables. */
export function moduleClass<Instance, Given extends unknown[]>(
  name: string,
  Class: new (...args: Given) => Instance,
): Callable<Instance, Given> {
  function Either(...args: Given): Instance {
    return Reflect.construct(Class, args, (new.target as typeof Either | undefined) ?? Either) as Instance;
  }
  const prototype = Class.prototype as object;
  Object.defineProperty(prototype, "constructor", { value: Either });
  Object.defineProperties(Either, { name: { value: name }, prototype: { value: prototype } });
  return Either as unknown as Callable<Instance, Given>;
}

export function layer<
  const List extends ParameterList,
  State extends object = object,
  const Inputs extends ParameterList = readonly [typeof INPUT],
  Result = PublicTensor,
>(
  name: string,
  declaration: Declaration<List, State, Inputs, Result>,
): LayerClass<List, State, Inputs, Result> {
  const { parameters, inputs = [INPUT], create, buffers = [], reset, describe, forward } = declaration;
  type Self = Fields<List, State>;

  class Built extends Module {
    constructor(...args: unknown[]) {
      super();
      naming(name, () => {
        const settings: object = valuesByName(parameters, args);
        const state = create?.(settings as Settings<List>) ?? {};
        const kept = Object.entries(settings).filter(
          ([key]) => !(key in state) && key !== "device" && key !== "dtype",
        );
        Object.assign(this, Object.fromEntries(kept), state);
        const internals = internalsOf(this);
        for (const field of Object.keys(this)) internals.keys.set(field, snakeCase(field));
        for (const field of buffers) internals.buffers.set(field, true);
        for (const [field, value] of Object.entries(state))
          if (value === null && !buffers.includes(field)) guardParameter(this, field);
        const { device } = settings as { device?: Device | null };
        if (device) moveModule(this, device);
        internals.describe = describe && (() => describe(this as unknown as Self));
      });
      this.resetParameters();
    }

    resetParameters(): void {
      withRecording(false, () => reset?.(this as unknown as Self));
    }

    override forward(...args: unknown[]): Result {
      return forward(
        this as unknown as Self,
        ...(naming(name, () => valuesOf(inputs, args)) as Given<Inputs>),
      );
    }
  }
  const value = [{ forms: ["function"], parameters, receiver: "" }];
  return Object.defineProperty(moduleClass(name, Built), "signatures", { value }) as never;
}

export function zerosOf(sizes: Sizes, dtype: DType | null, device: Device = "cpu"): PublicTensor {
  const zeros = allocate(sizes, dtype ?? defaultFloatingType(), device, true);
  if (dtype) noteChosenType(zeros);
  return zeros as PublicTensor;
}

export function parameterOf(sizes: Sizes, dtype: DType | null): PublicTensor {
  return Parameter(zerosOf(sizes, dtype));
}

/** PyTorch's start for linear maps and convolutions: uniform within one over the root of the inputs to each output. */
export function resetAffine({ weight, bias }: { weight: PublicTensor; bias: PublicTensor | null }): void {
  const fanIn = weight.sizes.slice(1).reduce((product, size) => product * size, 1);
  const bound = fanIn > 0 ? 1 / Math.sqrt(fanIn) : 0;
  weight.uniform_(-bound, bound);
  bias?.uniform_(-bound, bound);
}
