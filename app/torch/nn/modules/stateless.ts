// Layers that only pass their settings to a function.
import type { ParameterList } from "../../declaration/signatures.ts";
import type { INPUT } from "../../declaration/parameters.ts";
import type { PublicTensor } from "../../methods.ts";
import { layer, type LayerClass } from "./layer.ts";
import { settingsText } from "./printing.ts";

type Settings = Readonly<Record<string, unknown>>;

interface Wrapping<Inputs extends ParameterList> {
  readonly inputs?: Inputs;
  /** The settings that it prints, if not all. */
  readonly shown?: (settings: Settings) => Settings;
}

/** The function takes each setting by its name. Those that are tensors are buffers. */
export function stateless<
  const List extends ParameterList,
  const Inputs extends ParameterList = readonly [typeof INPUT],
>(
  name: string,
  compute: (...args: never) => unknown,
  parameters: List,
  { inputs, shown = (settings) => settings }: Wrapping<Inputs> = {},
): LayerClass<List, object, Inputs, PublicTensor> {
  const names = parameters.map(({ name }) => name);
  const settingsOf = (self: object): Settings =>
    Object.fromEntries(names.map((name) => [name, Reflect.get(self, name)]));
  return layer(name, {
    parameters,
    inputs,
    buffers: parameters.filter(({ expected }) => expected === "a tensor").map(({ name }) => name),
    describe: (self) => settingsText(shown(settingsOf(self))),
    forward: (self, ...given) =>
      Reflect.apply(compute, undefined, [...given, settingsOf(self)]) as PublicTensor,
  });
}
