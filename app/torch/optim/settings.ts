// An optimiser's settings. Users may change them at any time, so they are read afresh for each step.
import { valuesByName, type ByName } from "../declaration/binding.ts";
import { REFUSED, flag, kind, optional, readList, real } from "../declaration/parameters.ts";
import type { ParameterList } from "../declaration/signatures.ts";
import { camelCase } from "../declaration/spelling.ts";

export type Settings = Record<string, unknown>;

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
export type Given<List extends ParameterList, Value> = Value | null | Partial<ByName<List>>;

export const MAXIMIZE = optional(flag("maximize"), false);
export const RATE = optional(size("lr"), 1e-3);

/** A group may hold other things too, such as a name. One that is a setting in PyTorch's spelling is refused. */
export function settingsOf<List extends ParameterList>(declared: List, group: Settings): ByName<List> {
  const isSetting = (key: string): boolean => declared.some(({ name }) => name === camelCase(key));
  return valuesByName(declared, [
    Object.fromEntries(Object.entries(group).filter(([key]) => isSetting(key))),
  ]);
}

/** What a group may hold besides settings: a label, a schedule's first rate, and what PyTorch's files bring. */
const BYSTANDERS = [
  "params",
  "name",
  "initialLr",
  "paramNames",
  "foreach",
  "fused",
  "capturable",
  "differentiable",
  "decoupledWeightDecay",
];

export function strangersIn(group: Settings, defaults: Settings): string[] {
  return Object.keys(group).filter((key) => !(key in defaults) && !BYSTANDERS.includes(key));
}
