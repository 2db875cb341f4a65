// The kinds of argument that layers take.
import { named } from "../../declaration/naming.ts";
import {
  DEVICE,
  DTYPE,
  REFUSED,
  flag,
  kind,
  optional,
  readWholes,
  wholeFrom,
  type Parameter,
} from "../../declaration/parameters.ts";
import type { Sizes } from "../../layout/shape.ts";

export const count = wholeFrom(0);
export const positive = wholeFrom(1);

/** One number for every dimension, or one for each. */
export function extents(
  rank: number,
  least: number,
): ReturnType<typeof kind<number | readonly number[], Sizes>> {
  const expected = `a whole number from ${least} up${rank > 1 ? `, or ${rank} of them` : ""}`;
  return kind<number | readonly number[], Sizes>(expected, (argument) => {
    const values = readWholes(argument);
    if (values === REFUSED || values.some((value) => value < least)) return REFUSED;
    return values.length === 1
      ? Array<number>(rank).fill(values[0])
      : values.length === rank
        ? values
        : REFUSED;
  });
}

export const probability = kind<number, number>("a number from 0 to 1", (argument) =>
  typeof argument === "number" && argument >= 0 && argument <= 1 ? argument : REFUSED,
);

export const BIAS = optional(flag("bias"), true);
export const PLACEMENT = [optional(DEVICE), DTYPE] as const;

/** Like `optional`, for a setting whose null means something else than its default does. */
export function nullable<Name extends string, Given, Value>(
  parameter: Parameter<Name, Given, Value>,
  fallback: Value,
): Parameter<Name, Given | null, Value | null, "optional"> {
  const { read } = parameter;
  return {
    ...parameter,
    arity: "optional",
    read: (argument) => (argument === undefined ? fallback : argument === null ? null : read(argument)),
  };
}

export function checkDivides(partName: string, part: number, wholeName: string, whole: number): void {
  if (whole % part !== 0)
    throw new RangeError(
      `expected ${wholeName} to be a multiple of ${partName}, but got ${whole} and ${part}`,
    );
}

/** An error for inputs that do not suit a layer. */
export function refusal(layer: string, message: string): Error {
  return named(layer, new RangeError(message)) as Error;
}
