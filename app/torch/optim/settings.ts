// An optimiser's settings. Users may change them at any time, so they are read afresh for each step.
import { Mismatch, bind, isOptions } from "../declaration/binding.ts";
import type { Call } from "../declaration/derivative.ts";
import { REFUSED, flag, kind, optional, readList, real } from "../declaration/parameters.ts";
import type { ParameterList } from "../declaration/signatures.ts";

export type Settings = Record<string, unknown>;

/** Checked settings, by name. */
export type Read<List extends ParameterList> = Omit<Call<List>, "result">;

const readReal = real("setting").read;

function readSize(argument: unknown): number | typeof REFUSED {
  const value = readReal(argument);
  return value !== REFUSED && value >= 0 ? value : REFUSED;
}

export const size = kind<number, number>("a number that is at least 0", readSize);

export const decayRates = kind<readonly number[], readonly number[]>(
  "two numbers that are at least 0 and below 1",
  (argument) => {
    const rates = readList(argument, readSize);
    return rates !== REFUSED && rates.length === 2 && rates.every((rate) => rate < 1) ? rates : REFUSED;
  },
);

/** What may stand at a setting's position: its value, or the rest of the settings by name. */
export type Given<List extends ParameterList, Value> = Value | null | Partial<Read<List>>;

export const MAXIMIZE = optional(flag("maximize"), false);
export const RATE = optional(size("lr"), 1e-3);

/** From arguments by position, and then by name. */
export function readSettings<const List extends ParameterList>(
  declared: List,
  args: readonly unknown[],
): Read<List> {
  const last = args.at(-1);
  const options = isOptions(last) ? last : undefined;
  const values = bind(declared, args, args.length - (options ? 1 : 0), options, false);
  if (values instanceof Mismatch) throw new TypeError(values.explain());
  return Object.fromEntries(declared.map(({ name }, place) => [name, values[place]])) as Read<List>;
}

/** A group may hold other things too, such as a name. One that is a setting in PyTorch's spelling is refused. */
export function settingsOf<List extends ParameterList>(declared: List, group: Settings): Read<List> {
  const isSetting = (key: string): boolean => declared.some(({ name }) => name === camelCase(key));
  return readSettings(declared, [
    Object.fromEntries(Object.entries(group).filter(([key]) => isSetting(key))),
  ]);
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}
