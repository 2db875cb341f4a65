// Lets a constructor or a method take arguments by position or by name, as an operation does.
import { isPlainObject } from "../members.ts";
import { Mismatch, bind } from "./binding.ts";
import type { Call } from "./derivative.ts";
import type { ParameterList, Values } from "./signatures.ts";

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
