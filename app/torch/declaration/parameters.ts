// The kinds of parameter that an operation can declare.
import { indexOfDevice, type Device } from "../../protocol/device.ts";
import { DTYPES, isDType, isInteger, type DType } from "../../protocol/dtype.ts";
import { isTracked } from "../autograd/recording.ts";
import { deviceNamed, openDevice } from "../cuda/devices.ts";
import { onlyElement, toList } from "../elements/read.ts";
import type { Sizes } from "../layout/shape.ts";
import { Storage } from "../storage.ts";
import { Tensor } from "../tensor.ts";
import { typeOfClass } from "../types/class-names.ts";
import type { Operand } from "../types/promotion.ts";
import { isScalar, plainValue, type Scalar } from "../types/scalar.ts";

/** What `read` gives for an argument that it cannot take. */
export const REFUSED = Symbol("refused");

/** `Given` is what a caller may pass, and `Value` is what the operation then receives. */
export interface Parameter<
  Name extends string = string,
  Given = unknown,
  Value = unknown,
  Arity extends "required" | "optional" | "variadic" = "required" | "optional" | "variadic",
> {
  readonly name: Name;
  /** Completes "expected NAME to be". */
  readonly expected: string;
  /** A variadic parameter also takes its items as separate arguments, as in `zeros(2, 3)`. */
  readonly arity: Arity;
  readonly read: (argument: unknown) => Value | typeof REFUSED;
  /** Whether `read` is given `1.0` as a `FloatingLiteral`, and not as the number 1. */
  readonly keepsNotation?: boolean;
  /** For the type checker alone. */
  readonly given?: Given;
}

/** Makes a kind of parameter, to be called with a name. */
export function kind<Given, Value>(
  expected: string,
  read: (argument: unknown) => Value | typeof REFUSED,
  keepsNotation = false,
) {
  return <Name extends string>(name: Name): Parameter<Name, Given, Value, "required"> => ({
    name,
    expected,
    arity: "required",
    read,
    keepsNotation,
  });
}

/** Gives the operation `fallback`, or null, when the argument is left out or null. */
export function optional<Name extends string, Given, Value>(
  parameter: Parameter<Name, Given, Value>,
): Parameter<Name, Given | null, Value | null, "optional">;
export function optional<Name extends string, Given, Value>(
  parameter: Parameter<Name, Given, Value>,
  fallback: NoInfer<Value>,
): Parameter<Name, Given | null, Value, "optional">;
export function optional(parameter: Parameter, fallback: unknown = null): Parameter {
  const { read } = parameter;
  return {
    ...parameter,
    arity: "optional",
    read: (argument) => (argument == null ? fallback : read(argument)),
  };
}

export function variadic<Name extends string, Given, Value>(
  parameter: Parameter<Name, Given, Value>,
): Parameter<Name, Given, Value, "variadic"> {
  const { read } = parameter;
  return {
    ...parameter,
    arity: "variadic",
    read: (argument) => read(argument instanceof Tensor ? [argument] : argument),
  };
}

/** A 0-d tensor acts as its number. */
function unwrapped(argument: unknown): unknown {
  return argument instanceof Tensor && argument.ndim === 0 ? onlyElement(argument) : argument;
}

function readScalar(argument: unknown): Scalar | typeof REFUSED {
  if (isTracked(argument) && (argument as Tensor).ndim === 0)
    throw new TypeError(
      "a tracked tensor cannot stand for this number, which has no derivative; use detach()",
    );
  const value = unwrapped(argument);
  return isScalar(value) ? value : REFUSED;
}

export function readWhole(argument: unknown): number | typeof REFUSED {
  const value = unwrapped(argument);
  const whole = typeof value === "bigint" ? Number(value) : value;
  // Adding 0 turns -0 into 0.
  return Number.isInteger(whole) ? (whole as number) + 0 : REFUSED;
}

export function readList<Item>(
  argument: unknown,
  read: (item: unknown) => Item | typeof REFUSED,
): Item[] | typeof REFUSED {
  if (!Array.isArray(argument)) return REFUSED;
  const items = new Array<Item>(argument.length);
  for (let place = 0; place < items.length; place++) {
    const item = read(argument[place]);
    if (item === REFUSED) return REFUSED;
    items[place] = item;
  }
  return items;
}

export function readWholes(argument: unknown): Sizes | typeof REFUSED {
  if (argument instanceof Storage && isInteger(argument.dtype))
    return readWholes(toList(argument.elements()));
  if (Array.isArray(argument)) return readList(argument, readWhole);
  const only = readWhole(argument);
  return only === REFUSED ? REFUSED : [only];
}

export function readTensor(argument: unknown): Tensor | typeof REFUSED {
  return argument instanceof Tensor ? argument : REFUSED;
}

export const tensor = kind<Tensor, Tensor>("a tensor", readTensor);

export const tensors = kind<readonly Tensor[], Tensor[]>("an array of tensors", (argument) =>
  readList(argument, readTensor),
);

export const operand = kind<Operand, Operand>(
  "a tensor or a number",
  (argument) => (argument instanceof Tensor || isScalar(argument) ? argument : REFUSED),
  true,
);

export const scalar = kind<Operand, Scalar>("a number", readScalar, true);

/** A number that may carry a gradient, in which case it stays a 0-d tensor. */
export const element = kind<Operand, Operand>("a number", (argument) =>
  isTracked(argument) && (argument as Tensor).ndim === 0 ? (argument as Tensor) : readScalar(argument),
);

export const real = kind<number | Tensor, number>("a number", (argument) => {
  const value = readScalar(argument);
  return value === REFUSED || typeof value === "boolean" ? REFUSED : Number(plainValue(value));
});

export const whole = kind<number | Tensor, number>("a whole number", readWhole);

export function wholeFrom(least: number): ReturnType<typeof kind<number, number>> {
  return kind<number, number>(`a whole number from ${least} up`, (argument) => {
    const value = readWhole(argument);
    return value !== REFUSED && value >= least ? value : REFUSED;
  });
}

/** Sizes or dimensions. One number stands for a list of one. */
export const wholes = kind<number | readonly number[] | Storage, Sizes>("whole numbers", readWholes);

export const flag = kind<boolean, boolean>("true or false", (argument) =>
  typeof argument === "boolean" ? argument : REFUSED,
);

export const elementType = kind<DType, DType>(`one of ${DTYPES.join(", ")}`, (argument) =>
  isDType(argument) ? argument : REFUSED,
);

/** A tensor class, its name, or an element type, which alone says nothing of the device. */
export const tensorType = kind<string | { readonly dtype: DType }, { dtype: DType; isCuda?: boolean }>(
  'a tensor class, such as "torch.FloatTensor"',
  (argument) => {
    if (isDType(argument)) return { dtype: argument };
    if (typeof argument === "function" && "dtype" in argument && isDType(argument.dtype))
      return { dtype: argument.dtype, isCuda: "isCuda" in argument && argument.isCuda === true };
    const [onCpu, onGpu] = [typeOfClass(argument), typeOfClass(argument, "cuda:0")];
    return onCpu ? { dtype: onCpu, isCuda: false } : onGpu ? { dtype: onGpu, isCuda: true } : REFUSED;
  },
);

export function choice<Name extends string, const Word extends string>(
  name: Name,
  words: readonly Word[],
): Parameter<Name, Word, Word, "required"> {
  const expected = `one of ${words.map((word) => `"${word}"`).join(", ")}`;
  return kind<Word, Word>(expected, (argument) => words.find((word) => word === argument) ?? REFUSED)(name);
}

// Parameters that many operations have.
export const INPUT = tensor("input");
export const DTYPE = optional(elementType("dtype"));
export const DEVICE = kind<string | number, Device>(
  '"cpu", "cuda" or a name such as "cuda:0"',
  (argument) => {
    const device = deviceNamed(argument);
    return device === undefined ? REFUSED : device === "cpu" ? device : openDevice(indexOfDevice(device));
  },
)("device");
/** PyTorch's `non_blocking` is accepted and has no effect: a copy here is finished when it returns. */
export const NON_BLOCKING = optional(flag("nonBlocking"), false);
export const KEEPDIM = optional(flag("keepdim"), false);
export const SIZE = variadic(wholes("size"));
