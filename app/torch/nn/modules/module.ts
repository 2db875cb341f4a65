import { inspect } from "node:util";
import type { Device } from "../../../protocol/device.ts";
import { isDType, isFloating, type DType } from "../../../protocol/dtype.ts";
import { asHook, type RemovableHandle } from "../../autograd/members.ts";
import { valuesOf } from "../../declaration/binding.ts";
import { naming } from "../../declaration/naming.ts";
import { DEVICE, DTYPE, NON_BLOCKING, REFUSED, flag, kind, optional } from "../../declaration/parameters.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, describe, detached, deviceOf } from "../../tensor.ts";
import { zeroGradients } from "../support/parameter-lists.ts";
import { call, type ForwardHook, type ForwardPreHook } from "./calling.ts";
import { convertModule, moveModule } from "./conversion.ts";
import {
  checkFields,
  checkPrivateParts,
  classNameOf,
  isModule,
  internalsOf,
  withInternals,
} from "./internals.ts";
import { isParameter } from "./parameter.ts";
import { joined, partsOf, tensorsOf, walk, withoutRepeats } from "./parts.ts";
import { printModule } from "./printing.ts";
import { loadState, spelling, stateOf, type LoadReport } from "./state.ts";

/** A module of a class that is not known, and so may have any member. */
export interface AnyModule extends Module {
  [member: string]: unknown;
}

/** What such a module gives: a tensor as a rule, but it may be anything. */
export interface Output extends PublicTensor {
  [member: string]: unknown;
}

const text = kind<string, string>("text", (argument) => (typeof argument === "string" ? argument : REFUSED));
const PREFIX = optional(text("prefix"), "");
const RECURSE = optional(flag("recurse"), true);

function oneFlag(method: string, name: string, args: unknown[], fallback = true): boolean {
  return naming(method, () => valuesOf([optional(flag(name), fallback)], args)[0]);
}

function named(
  method: string,
  module: Module,
  role: "parameters" | "buffers",
  args: unknown[],
): [string, PublicTensor][] {
  return naming(method, () => tensorsOf(module, role, ...valuesOf([PREFIX, RECURSE], args)));
}

/** The part at a path, or else the only one that is spelt like it. */
function find<Part>(
  module: Module,
  all: readonly (readonly [name: string, part: Part, ...unknown[]])[],
  target: unknown,
  role: string,
  lister: string,
): Part {
  const [path] = valuesOf([text("target")], [target]);
  const exact = all.filter(([name]) => name === path);
  const found = exact.length > 0 ? exact : all.filter(([name]) => spelling(name) === spelling(path));
  if (found.length === 1) return found[0][1];
  throw new RangeError(`${classNameOf(module)} has no ${role} "${path}"; ${lister}() lists them`);
}

export function defineField(module: Module, name: unknown, value: unknown): void {
  if (typeof name !== "string" || name === "" || name.includes("."))
    throw new TypeError(`expected a name without dots, but got ${describe(name)}`);
  if (name in (Object.getPrototypeOf(module) as object))
    throw new TypeError(`"${name}" is a member of ${classNameOf(module)} already`);
  Object.defineProperty(module, name, { value, enumerable: true, writable: true, configurable: true });
}

function register(
  method: string,
  module: Module,
  name: string,
  value: unknown,
  fits: boolean,
  expected: string,
): void {
  naming(method, () => {
    if (value !== null && !fits)
      throw new TypeError(`expected ${expected} or null, but got ${describe(value)}`);
    defineField(module, name, value);
  });
}

function addHook(
  method: string,
  module: Module,
  list: "preHooks" | "hooks",
  hook: ForwardHook,
  args: unknown[],
): RemovableHandle {
  if (typeof hook !== "function")
    throw new TypeError(`${method}: expected a function, but got ${describe(hook)}`);
  const internals = internalsOf(module) as Record<typeof list, readonly ForwardHook[]>;
  const entry = asHook(hook);
  internals[list] = oneFlag(method, "prepend", args, false)
    ? [entry, ...internals[list]]
    : [...internals[list], entry];
  return { remove: () => void (internals[list] = internals[list].filter((other) => other !== entry)) };
}

/** The device and the element type that `to` is given, as a tensor's own `to` takes them. */
function destinationIn([first, ...rest]: unknown[]): [Device | null, DType | null] {
  if (first instanceof Tensor) return [deviceOf(first), first.dtype];
  const [device, dtype] = valuesOf(
    [optional(DEVICE), DTYPE, optional(flag("copy")), NON_BLOCKING] as const,
    isDType(first) ? [null, first, ...rest] : [first, ...rest],
  );
  return [device, dtype];
}

function convert<Self extends Module>(module: Self, dtype: DType): Self {
  convertModule(module, dtype);
  return module;
}

/** Its instances are functions. A subclass's fields, even private ones, go onto whatever a base constructor returns. */
const CallableObject = class {
  constructor() {
    checkPrivateParts(new.target);
    const module = withInternals((...inputs: unknown[]): unknown =>
      call(module as unknown as AnyModule, inputs),
    );
    for (const name of ["name", "length"]) Reflect.deleteProperty(module, name);
    return Object.setPrototypeOf(module, new.target.prototype) as object;
  }
} as new () => (...inputs: unknown[]) => unknown;

export class Module extends CallableObject {
  /**
   * Whether the module is being trained, which dropout and batch normalisation ask.
   * @example torch.nn.Dropout().eval().training // false
   */
  get training(): boolean {
    return internalsOf(this).training;
  }

  set training(mode: boolean) {
    internalsOf(this).training = oneFlag("training", "mode", [mode]);
  }

  /** The computation, which a subclass gives. Call the module itself, so that its hooks run too. */
  forward(...inputs: unknown[]): unknown;
  forward(): unknown {
    throw new TypeError(`${classNameOf(this)} has no forward method, so it cannot be called`);
  }

  /**
   * Each parameter of the module and of those inside it, once.
   * @example torch.nn.Linear(3, 2).parameters().map((p) => p.shape) // [[2, 3], [2]]
   */
  parameters(recurse?: boolean | { recurse?: boolean }): PublicTensor[] {
    return named("parameters", this, "parameters", [null, recurse]).map(([, tensor]) => tensor);
  }

  /**
   * The same, as `[name, parameter]`.
   * @example torch.nn.Sequential(torch.nn.Linear(3, 2)).namedParameters().map(([name]) => name) // ["0.weight", "0.bias"]
   */
  namedParameters(
    prefix?: string | { prefix?: string; recurse?: boolean },
    recurse?: boolean | { recurse?: boolean },
  ): [name: string, parameter: PublicTensor][];
  namedParameters(...args: unknown[]): [string, PublicTensor][] {
    return named("namedParameters", this, "parameters", args);
  }

  /** Each buffer of the module and of those inside it, once. */
  buffers(recurse?: boolean | { recurse?: boolean }): PublicTensor[] {
    return named("buffers", this, "buffers", [null, recurse]).map(([, tensor]) => tensor);
  }

  /** The same, as `[name, buffer]`. */
  namedBuffers(
    prefix?: string | { prefix?: string; recurse?: boolean },
    recurse?: boolean | { recurse?: boolean },
  ): [name: string, buffer: PublicTensor][];
  namedBuffers(...args: unknown[]): [string, PublicTensor][] {
    return named("namedBuffers", this, "buffers", args);
  }

  /** The modules directly inside this one. */
  children(): AnyModule[] {
    return withoutRepeats(partsOf(this).children).map(([, child]) => child);
  }

  /** The same, as `[name, module]`. */
  namedChildren(): [name: string, module: AnyModule][] {
    return withoutRepeats(partsOf(this).children);
  }

  /** This module and all inside it, parents first. */
  modules(): AnyModule[] {
    return walk(this).map(([, module]) => module);
  }

  /**
   * The same, as `[name, module]`.
   * @example torch.nn.Sequential(torch.nn.Identity()).namedModules().map(([name]) => name) // ["", "0"]
   */
  namedModules(): [name: string, module: AnyModule][] {
    return walk(this).map(([name, module]) => [name, module]);
  }

  /** The module at a dotted path, such as `"blocks.0.attn"`. */
  getSubmodule(target: string): AnyModule {
    return naming("getSubmodule", () => find(this, walk(this, "", true), target, "module", "namedModules"));
  }

  /**
   * The parameter at a dotted path.
   * @example torch.nn.Sequential(torch.nn.Linear(3, 2)).getParameter("0.bias").shape // [2]
   */
  getParameter(target: string): PublicTensor {
    const all = walk(this, "", true).flatMap(([owner, , { parameters }]) =>
      parameters.map(([name, parameter]) => [joined(owner, name), parameter] as const),
    );
    return naming("getParameter", () => find(this, all, target, "parameter", "namedParameters"));
  }

  /** Keeps a tensor in a field, as state that is not trained. It is saved and loaded if it is `persistent`. */
  registerBuffer(name: string, tensor: Tensor | null, persistent?: boolean | { persistent?: boolean }): void {
    const isSaved = oneFlag("registerBuffer", "persistent", [persistent]);
    register("registerBuffer", this, name, tensor, tensor instanceof Tensor, "a tensor");
    internalsOf(this).buffers.set(name, isSaved);
  }

  /** Keeps a parameter in a field, as an assignment does. */
  registerParameter(name: string, parameter: Tensor | null): void {
    register("registerParameter", this, name, parameter, isParameter(parameter), "a torch.nn.Parameter");
  }

  /** Keeps a module in a field, as an assignment does. */
  addModule(name: string, module: Module | null): void {
    register("addModule", this, name, module, isModule(module), "a module");
  }

  /** Calls a function on every module inside this one, children first, and then on this one. */
  override apply(fn: (module: AnyModule) => unknown): this {
    if (typeof fn !== "function") throw new TypeError(`apply: expected a function, but got ${describe(fn)}`);
    const seen = new Set<Module>();
    const visit = (module: Module): void => {
      if (seen.has(module)) return;
      seen.add(module);
      for (const [, child] of partsOf(module).children) visit(child);
      fn(module as AnyModule);
    };
    visit(this);
    return this;
  }

  /**
   * The parameters and persistent buffers under PyTorch's keys, as untracked views that follow further training.
   * @example Object.keys(torch.nn.Linear(3, 2).stateDict()) // ["weight", "bias"]
   */
  stateDict(options?: { prefix?: string }): Record<string, PublicTensor> {
    const [prefix] = naming("stateDict", () => valuesOf([PREFIX], [options]));
    return Object.fromEntries(
      stateOf(this, prefix).map(([key, tensor]) => [key, detached(tensor) as PublicTensor]),
    );
  }

  /**
   * Copies tensors into the module, converted to its types; with `assign` it takes them as they are. A module that is
   * float64 only by default becomes float32 for a narrower checkpoint. A wrong shape is an error,
   * and so is a missing or unexpected key if `strict`. After an error nothing has changed.
   * @example torch.nn.Linear(1, 1).loadStateDict({ weight: torch.ones(1, 1) }, { strict: false }).missingKeys // ["bias"]
   */
  loadStateDict(
    stateDict: object,
    strict?: boolean | { strict?: boolean; assign?: boolean },
    assign?: boolean | { assign?: boolean },
  ): LoadReport;
  loadStateDict(state: object, ...args: unknown[]): LoadReport {
    const flags = [optional(flag("strict"), true), optional(flag("assign"), false)] as const;
    return naming("loadStateDict", () => loadState(this, state, ...valuesOf(flags, args)));
  }

  /** Sets `training` here and in every module inside. */
  train(mode?: boolean): this {
    const isTraining = oneFlag("train", "mode", [mode]);
    const modules = walk(this).map(([, module]) => module);
    modules.forEach(checkFields);
    for (const module of modules) internalsOf(module).training = isTraining;
    // A child may have a `train` of its own. One that holds its parent would call this one again.
    for (const [, child] of partsOf(this).children)
      if (!walk(child).some(([, inner]) => inner === (this as Module))) child.train(isTraining);
    return this;
  }

  /** `train(false)`. It does not stop gradients from being recorded, which is for `torch.noGrad`. */
  eval(): this {
    return this.train(false);
  }

  /** Sets each parameter's `grad` to null, or with `setToNone` false fills it with zeros. */
  zeroGrad(setToNone?: boolean | { setToNone?: boolean }): void {
    zeroGradients(
      tensorsOf(this, "parameters").map(([, parameter]) => parameter),
      setToNone,
    );
  }

  /** Freezes every parameter, with false, or tracks it again. */
  requiresGrad_(requiresGrad?: boolean): this {
    for (const [, parameter] of tensorsOf(this, "parameters")) parameter.requiresGrad_(requiresGrad);
    return this;
  }

  /**
   * Moves the parameters and buffers to a device, and converts the floating ones to an element type, in place. A tensor gives both.
   * @example torch.nn.Linear(1, 1).to(torch.float32).weight.dtype // "float32"
   */
  to(target: string | number | Tensor | { device?: string; dtype?: DType }, dtype?: DType): this;
  to(...args: unknown[]): this {
    const [device, dtype] = naming("to", () => destinationIn(args));
    if (dtype && (!isFloating(dtype) || dtype.startsWith("float8")))
      throw new TypeError(`to: expected float16, bfloat16, float32 or float64, but got ${dtype}`);
    if (device) naming("to", () => moveModule(this, device, dtype ?? undefined));
    return dtype ? convert(this, dtype) : this;
  }

  /** `to(torch.float32)`. */
  float(): this {
    return convert(this, "float32");
  }

  /** `to(torch.float64)`. */
  double(): this {
    return convert(this, "float64");
  }

  /** `to(torch.float16)`. */
  half(): this {
    return convert(this, "float16");
  }

  /** `to(torch.bfloat16)`. */
  bfloat16(): this {
    return convert(this, "bfloat16");
  }

  /** `to("cpu")`. */
  cpu(): this {
    return naming("cpu", () => this.to("cpu"));
  }

  /** `to("cuda")`, or to the GPU with this index or name. */
  cuda(device: number | string = 0): this {
    return naming("cuda", () => this.to(device));
  }

  /** Calls `hook(module, inputs)` before each call. A tensor or an array that it gives replaces the inputs. */
  registerForwardPreHook(hook: ForwardPreHook, options?: { prepend?: boolean }): RemovableHandle {
    return addHook("registerForwardPreHook", this, "preHooks", hook, [options]);
  }

  /**
   * Calls `hook(module, inputs, output)` after each call. A tensor, an array or a plain object that it gives replaces the output.
   * @example const m = torch.nn.Identity(); m.registerForwardHook((_, inputs, output) => output * 2); m(torch.ones(1)) // [2]
   */
  registerForwardHook(hook: ForwardHook, options?: { prepend?: boolean }): RemovableHandle {
    return addHook("registerForwardHook", this, "hooks", hook, [options]);
  }

  /** The settings that `toString` puts in brackets. A subclass may give its own. */
  extraRepr(): string {
    return internalsOf(this).describe?.() ?? "";
  }

  /**
   * The module and those inside it, as PyTorch prints them.
   * @example String(torch.nn.Linear(4, 2)) // "Linear(in_features=4, out_features=2, bias=True)"
   */
  override toString(): string {
    return printModule(this);
  }

  [inspect.custom](): string {
    return isModule(this) ? this.toString() : "Module {}";
  }
}
