// Matches a call's arguments to declared parameters, by position or by name. Constructors and methods use this too.
import { isPlainObject } from "../members.ts";
import { describe } from "../tensor.ts";
import { unmarked } from "../types/scalar.ts";
import type { Call } from "./derivative.ts";
import { REFUSED, type Parameter } from "./parameters.ts";
import type { ParameterList, Values } from "./signatures.ts";

type Options = Readonly<Record<string, unknown>>;

/** Why arguments do not fit. Among overloads, the one that got furthest gives the error. */
export class Mismatch {
  constructor(
    readonly progress: number,
    readonly explain: () => string,
  ) {}
}

function unknownOption(parameters: readonly Parameter[], option: string, takesOut: boolean): Mismatch {
  // Among overloads, the one with most parameters reports an unknown option, since it knows the most names.
  return new Mismatch(parameters.length / 100, () => {
    const names = [...parameters.map(({ name }) => name), ...(takesOut ? ["out"] : [])];
    const squeezed = option.replaceAll("_", "").toLowerCase();
    const meant = option === "axis" ? "dim" : option === "keepdims" ? "keepdim" : squeezed;
    const near = names.find((name) => name.toLowerCase() === meant);
    return `unknown option "${option}"; ${near ? `did you mean "${near}"?` : `expected one of ${names.join(", ")}`}`;
  });
}

// These are apart from `bind`, which would otherwise allocate what their closures hold on every call.
function hasName(parameters: readonly Parameter[], option: string): boolean {
  return parameters.some(({ name }) => name === option);
}

function givenTwice(name: string, position: number): Mismatch {
  return new Mismatch(position, () => `got ${name} both by position and by name`);
}

function refusal({ name, expected }: Parameter, place: number, argument: unknown): Mismatch {
  return new Mismatch(place + 0.5, () => {
    const got = argument === undefined ? "it is missing" : `got ${describe(argument)}`;
    return `expected ${name} to be ${expected}, but ${got}`;
  });
}

function surplus(parameters: readonly Parameter[], position: number, count: number): Mismatch {
  return new Mismatch(position, () => {
    const names = parameters.map(({ name }) => name).join(", ");
    return `expected at most ${parameters.length} arguments (${names}), but got ${count}`;
  });
}

/** The value of each parameter, from the first `count` arguments and the options. */
export function bind(
  parameters: readonly Parameter[],
  args: readonly unknown[],
  count: number,
  options: Options | undefined,
  takesOut: boolean,
): unknown[] | Mismatch {
  for (const option in options) {
    const known = option === "out" ? takesOut : hasName(parameters, option);
    if (!known) return unknownOption(parameters, option, takesOut);
    // This is what a misspelt type, such as torch.flaot32, looks like.
    if (option === "dtype" && options.dtype === undefined) {
      return new Mismatch(
        Infinity,
        () => "dtype is undefined; name an element type, or pass null for the default",
      );
    }
  }
  const values = new Array<unknown>(parameters.length);
  let position = 0;
  for (let place = 0; place < parameters.length; place++) {
    const parameter = parameters[place];
    const { name } = parameter;
    let argument = options?.[name];
    if (position < count) {
      if (argument !== undefined) return givenTwice(name, position);
      argument = args[position++];
      if (parameter.arity === "variadic" && position < count && !Array.isArray(argument)) {
        // A string ends the list, as in `zeros(2, 3, "int8")`.
        const first = position - 1;
        while (position < count && typeof args[position] !== "string") position++;
        if (position > first + 1) argument = args.slice(first, position).map(unmarked);
      }
    }
    const value = parameter.read(parameter.keepsNotation ? argument : unmarked(argument));
    if (value === REFUSED) {
      return refusal(parameter, place, argument);
    }
    values[place] = value;
  }
  return position === count ? values : surplus(parameters, position, count);
}

export type ByName<List extends ParameterList> = Omit<Call<List>, "result">;

export function valuesOf<const List extends ParameterList>(
  parameters: List,
  args: readonly unknown[],
): Values<List> {
  const last = args.at(-1);
  const options = isPlainObject(last) ? last : undefined;
  const values = bind(parameters, args, args.length - (options ? 1 : 0), options, false);
  if (values instanceof Mismatch) throw new TypeError(values.explain());
  return values as Values<List>;
}

export function valuesByName<const List extends ParameterList>(
  parameters: List,
  args: readonly unknown[],
): ByName<List> {
  const values: unknown[] = valuesOf(parameters, args);
  return Object.fromEntries(parameters.map(({ name }, place) => [name, values[place]])) as ByName<List>;
}
