import { withRecording } from "../autograd/mode.ts";
import { edgeOf } from "../autograd/recording.ts";
import { naming } from "../declaration/naming.ts";
import { apartFrom, asContiguous, copyInto, onDevice } from "../elements/copy.ts";
import { areEqual, shapeText } from "../layout/shape.ts";
import { checkWritable } from "../layout/strides.ts";
import { isPlainObject } from "../members.ts";
import type { PublicTensor } from "../methods.ts";
import { listOf, readParameters, zeroGradients } from "../nn/support/parameter-lists.ts";
import { describe, Tensor, allocate, deviceOf } from "../tensor.ts";
import { computeType, widened } from "../types/promotion.ts";
import { strangersIn, type Settings } from "./settings.ts";
import { readStateDict, writeStateDict, type StateDict, StateMap } from "./state-dict.ts";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- users add settings, and define a step that gives anything
type Loose = any;

/** Parameters that share settings. */
export interface ParamGroup {
  params: PublicTensor[];
  lr: number;
  [setting: string]: Loose;
}

interface GivenGroup {
  params: PublicTensor | Iterable<PublicTensor | readonly [string, PublicTensor]>;
  [setting: string]: unknown;
}

export type Params = Iterable<PublicTensor | readonly [string, PublicTensor] | GivenGroup>;

/** A symbol, so that every name of a method is free for a subclass. */
export const UPDATER = Symbol("updater");

/** An assignment such as `optimizer.lr = 1` would otherwise do nothing. */
function refuseSettings(optimizer: Optimizer): void {
  for (const name of [...Object.keys(optimizer.defaults), "learningRate"]) {
    const setting = name === "learningRate" ? "lr" : name;
    Object.defineProperty(optimizer, name, {
      set() {
        throw new TypeError(
          `${name}: settings belong to groups, so assign to optimizer.paramGroups[0].${setting}`,
        );
      },
    });
  }
}

export class Optimizer {
  /**
   * Each group's `params` and settings. A change to a setting holds from the next step.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)], 0.1); optimizer.paramGroups[0].lr /= 2 // 0.05
   */
  paramGroups: ParamGroup[] = [];
  /** A map from each parameter to its running values, such as `exp_avg`, which start as `{}`. Those of a half type are kept in float32. */
  state = new StateMap();
  /** The settings that a new group starts with. */
  defaults: Settings;
  readonly #reported = new Set<string>();

  constructor(params: Params, defaults: Record<string, unknown> = {}) {
    this.defaults = defaults;
    if (this.#isBuiltIn) refuseSettings(this);
    naming(new.target.name, () => {
      const items = listOf("params", params);
      if (items.length === 0) throw new RangeError("expected some parameters, but params is empty");
      for (const group of isPlainObject(items[0]) ? items : [{ params: items }]) this.#add(group);
    });
  }

  /**
   * Adds `{ params, ...settings }`, as when frozen layers start to train.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)]); optimizer.addParamGroup({ params: [torch.ones(1)], lr: 2 }); optimizer.paramGroups.map(({ lr }) => lr) // [0.001, 2]
   */
  addParamGroup(paramGroup: GivenGroup): void {
    naming("addParamGroup", () => this.#add(paramGroup));
  }

  /**
   * Sets each parameter's `grad` to null, or with false fills it with zeros.
   * @example const w = torch.ones(1).requiresGrad_(); w.sum().backward(); torch.optim.SGD([w]).zeroGrad(); w.grad // null
   */
  zeroGrad(setToNone: boolean | { setToNone?: boolean } = true): void {
    zeroGradients(
      this.paramGroups.flatMap(({ params }) => params),
      setToNone,
    );
  }

  /**
   * Updates each parameter that has a gradient. A closure is run first, with recording on, and its result is given back.
   * @example const w = torch.ones(1).requiresGrad_(); (w * 3).backward(); torch.optim.SGD([w], 0.1).step(); w // [0.7]
   */
  step(closure?: () => unknown): Loose {
    if (closure != null && typeof closure !== "function")
      throw new TypeError(`step: expected closure to be a function, but got ${describe(closure)}`);
    const loss = closure && withRecording(true, closure);
    naming("step", () => {
      const updates = this.paramGroups.map((group) => this.#updaterFor(group));
      this.paramGroups.forEach(({ params }, place) => {
        for (const parameter of params) {
          if (!parameter.grad) continue;
          updates[place](parameter, parameter.grad, this.state.get(parameter));
        }
      });
    });
    return loss;
  }

  /**
   * `{ state, param_groups }` as PyTorch lays it out, with parameters by number. It shares the optimiser's tensors.
   * @example torch.optim.AdamW([torch.ones(1)]).stateDict().param_groups[0].weight_decay // 0.01
   */
  stateDict(): StateDict {
    return writeStateDict(this);
  }

  /**
   * Takes a copy of the settings and running values in a state dict, from here or from PyTorch. If it does not fit, nothing changes.
   * @example const [a, b] = [1, 2].map((lr) => torch.optim.Adam([torch.ones(1)], lr)); a.loadStateDict(b.stateDict()); a.paramGroups[0].lr // 2
   */
  loadStateDict(stateDict: StateDict): void {
    naming("loadStateDict", () => {
      const { paramGroups, state } = readStateDict(this, stateDict);
      for (const group of paramGroups) this.#check(group);
      // A schedule may be holding the groups.
      paramGroups.forEach((group, place) => Object.assign(this.paramGroups[place], group));
      this.state = state;
    });
  }

  /** @internal Reads a group's settings, and gives the function that updates one of its parameters. */
  [UPDATER](_group: Settings): Update {
    throw new Error("a subclass of Optimizer must define its own step");
  }

  /** Whether this is one of the library's own kinds, and no subclass that may read other settings. */
  get #isBuiltIn(): boolean {
    return Object.hasOwn(Object.getPrototypeOf(this) as object, UPDATER);
  }

  #updaterFor(group: Settings): Update {
    const update = this[UPDATER](group);
    for (const key of this.#isBuiltIn ? strangersIn(group, this.defaults) : []) {
      if (this.#reported.has(key)) continue;
      this.#reported.add(key);
      console.warn(
        `Warning: ${this.constructor.name} ignores "${key}" in a parameter group; its settings are ${Object.keys(this.defaults).join(", ")}`,
      );
    }
    return update;
  }

  /** Throws unless a group's settings suit this optimiser. */
  #check(group: Settings): void {
    if (this[UPDATER] !== Optimizer.prototype[UPDATER]) this.#updaterFor(group);
  }

  #add(given: unknown): void {
    if (!isPlainObject(given))
      throw new TypeError(`expected a group such as { params, lr }, but got ${describe(given)}`);
    const params = readParameters("params", given.params) as PublicTensor[];
    const seen = new Set(this.paramGroups.flatMap((group) => group.params));
    for (const parameter of params) {
      if (edgeOf(parameter)?.node && edgeOf(parameter)?.keeper !== parameter)
        throw new TypeError(
          `expected leaves, but ${describe(parameter)} is a result of ${parameter.gradFn}; use detach().requiresGrad_()`,
        );
      if (seen.has(parameter)) throw new RangeError(`the parameter ${describe(parameter)} is given twice`);
      seen.add(parameter);
    }
    const own = Object.entries(given).filter(([, value]) => value !== undefined);
    const group = { ...this.defaults, ...Object.fromEntries(own), params };
    this.#check(group);
    this.paramGroups.push(group as ParamGroup);
  }
}

export type Update = (parameter: Tensor, gradient: Tensor, state: Record<string, Tensor | undefined>) => void;

/** A step's kernel takes contiguous float32 or float64, so `update` gets the parameter or a copy that is written back. */
export function updating(
  parameter: Tensor,
  gradient: Tensor,
  update: (values: Tensor, slopes: Tensor) => void,
): void {
  checkWritable(parameter);
  const values = asContiguous(parameter, computeType(widened(parameter.dtype)));
  update(values, apartFrom(values, asContiguous(gradient, values.dtype)));
  if (values !== parameter) copyInto(parameter, values);
}

/** The running values under a key, which start as zeros. They follow the parameter into another type, and to another device. */
export function runningValues(
  state: Record<string, Tensor | undefined>,
  key: string,
  values: Tensor,
): Tensor {
  const found: unknown = state[key] ?? allocate(values.sizes, values.dtype, deviceOf(values), true);
  if (found instanceof Tensor && areEqual(found.sizes, values.sizes))
    return (state[key] = asContiguous(onDevice(found, deviceOf(values)), values.dtype));
  throw new RangeError(
    `the parameter has the shape ${shapeText(values.sizes)}, but its ${key} is ${describe(found)}`,
  );
}
