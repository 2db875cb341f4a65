// An optimiser's state as PyTorch stores it: parameters are numbered, and settings are in snake_case.
import { camelCase, snakeCase } from "../declaration/spelling.ts";
import { copyOf, filled } from "../elements/copy.ts";
import { NO_DIMENSIONS, areEqual } from "../layout/shape.ts";
import { isPlainObject } from "../members.ts";
import { Tensor, describe, deviceOf } from "../tensor.ts";
import type { Optimizer, ParamGroup } from "./optimizer.ts";
import { savedAsPython } from "./python-types.ts";
import type { Settings } from "./settings.ts";
import type { PublicTensor } from "../methods.ts";

/** What an optimiser remembers of one parameter, under the keys that PyTorch's files have. */
type ParamState = Record<string, PublicTensor | undefined>;

/** A parameter's record is made when it is first asked for, as in PyTorch. */
export class StateMap extends Map<PublicTensor, ParamState> {
  override get(parameter: PublicTensor): ParamState {
    if (!this.has(parameter)) this.set(parameter, {});
    return super.get(parameter) as ParamState;
  }
}

export interface StateDict {
  state: Record<number, ParamState>;
  param_groups: Record<string, unknown>[];
}

/** What old files lack, so that it keeps its present value. Any other setting tells one optimiser's file from another's. */
const LATER_SETTINGS = ["maximize", "amsgrad", "decoupledWeightDecay"];

function renamed(group: Settings, rename: (name: string) => string): Settings {
  const copy = (value: unknown): unknown => (Array.isArray(value) ? [...(value as unknown[])] : value);
  return Object.fromEntries(Object.entries(group).map(([name, value]) => [rename(name), copy(value)]));
}

export function writeStateDict({ paramGroups, state }: Optimizer): StateDict {
  const written: StateDict = { state: {}, param_groups: [] };
  let count = 0;
  for (const group of paramGroups) {
    const params = group.params.map((parameter) => {
      if (state.has(parameter) && Object.keys(state.get(parameter)).length > 0)
        written.state[count] = { ...state.get(parameter) };
      return count++;
    });
    const settings = renamed(group, snakeCase);
    if (Array.isArray(settings.betas)) savedAsPython("tuple", settings.betas);
    written.param_groups.push({ ...settings, params });
  }
  return written;
}

function readValue(key: string, value: unknown, parameter: Tensor, number: unknown): unknown {
  if (key === "step" && typeof value === "number") return filled(NO_DIMENSIONS, value, "float64");
  if (!(value instanceof Tensor)) return value;
  if (value.ndim === 0 || areEqual(value.sizes, parameter.sizes))
    return copyOf(value, value.dtype, key === "step" ? "cpu" : deviceOf(parameter));
  throw new RangeError(
    `parameter ${describe(number)} is ${describe(parameter)}, but its ${key} is ${describe(value)}`,
  );
}

/** The groups and the state that an optimiser would have after loading. */
export function readStateDict(
  { paramGroups, defaults }: Optimizer,
  given: unknown,
): Pick<Optimizer, "paramGroups" | "state"> {
  if (!isPlainObject(given) || !isPlainObject(given.state) || !Array.isArray(given.param_groups))
    throw new TypeError(`expected { state, param_groups }, but got ${describe(given)}`);
  const stored = given.state;
  const groups = given.param_groups as unknown[];
  if (groups.length !== paramGroups.length)
    throw new RangeError(`expected ${paramGroups.length} parameter groups, but got ${groups.length}`);
  const state = new StateMap();

  const readGroup = (own: ParamGroup, place: number): ParamGroup => {
    const group = groups[place];
    if (!isPlainObject(group) || !Array.isArray(group.params))
      throw new TypeError(`expected group ${place} to have a list of params, but got ${describe(group)}`);
    const numbers = group.params as number[];
    if (numbers.length !== own.params.length)
      throw new RangeError(
        `expected group ${place} to have ${own.params.length} parameters, but got ${numbers.length}`,
      );
    const settings = renamed(group, camelCase);
    const lacking = Object.keys(defaults).find(
      (name) => !(name in settings) && !LATER_SETTINGS.includes(name),
    );
    if (lacking)
      throw new TypeError(
        `group ${place} has no ${snakeCase(lacking)}, so it belongs to another kind of optimiser`,
      );
    own.params.forEach((parameter, index) => {
      const values = stored[numbers[index]];
      if (values === undefined) return;
      if (!isPlainObject(values))
        throw new TypeError(
          `expected the state of parameter ${numbers[index]} to be an object, but got ${describe(values)}`,
        );
      const entries = Object.entries(values).map(([key, value]) => [
        key,
        readValue(key, value, parameter, numbers[index]),
      ]);
      state.set(parameter, Object.fromEntries(entries) as ParamState);
    });
    return { ...own, ...settings, params: own.params };
  };
  return { paramGroups: paramGroups.map(readGroup), state };
}
