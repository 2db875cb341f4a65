// Modules that only hold others.
import { naming } from "../../declaration/naming.ts";
import { isPlainObject } from "../../members.ts";
import { describe } from "../../tensor.ts";
import { moduleClass } from "./layer.ts";
import { fieldsOf, isModule, internalsOf } from "./internals.ts";
import { Module as Base, defineField, type AnyModule, type Output } from "./module.ts";

type NamedModules = Readonly<Record<string, Base>> | Iterable<readonly [name: string, module: Base]>;
type Item = [name: string, module: AnyModule];

const itemsOf = (container: Base): Item[] =>
  fieldsOf(container).filter((field): field is Item => isModule(field[1]));
const modulesOf = (container: Base): AnyModule[] => itemsOf(container).map(([, module]) => module);
const numbered = (modules: readonly unknown[]): [string, unknown][] =>
  modules.map((module, place) => [String(place), module]);

function listOf(given: unknown): unknown[] {
  if (Symbol.iterator in Object(given) && typeof given !== "string") return [...(given as Iterable<unknown>)];
  throw new TypeError(`expected an array of modules, but got ${describe(given)}`);
}

function entriesOf(given: unknown): [string, unknown][] {
  if (isPlainObject(given)) return Object.entries(given);
  const entries = given instanceof ModuleDictionary ? given.items() : listOf(given);
  if (entries.every((entry) => Array.isArray(entry) && entry.length === 2))
    return entries as [string, unknown][];
  throw new TypeError(`expected modules by name, as in { encoder, decoder }, but got ${describe(given)}`);
}

function setItems(container: Base, items: readonly (readonly [string, unknown])[]): void {
  const trial = new Base();
  Object.setPrototypeOf(trial, Object.getPrototypeOf(container) as object);
  for (const [name, module] of items) {
    if (!isModule(module)) {
      const hint = typeof module === "function" ? "; make an instance, as in torch.nn.ReLU()" : "";
      throw new TypeError(`expected item ${name} to be a module, but got ${describe(module)}${hint}`);
    }
    // A bad name must fail before anything has changed.
    defineField(trial, name, module);
  }
  for (const [name] of itemsOf(container)) Reflect.deleteProperty(container, name);
  for (const [name, module] of items) defineField(container, name, module);
  internalsOf(container).order = items.map(([name]) => name);
}

/** Makes `list[-1]` work, and `list[0]` where the items have names. */
function addPositions(list: Base): void {
  const { length } = itemsOf(list);
  for (let place = -length; place < length; place++) {
    if (Object.hasOwn(list, place)) continue;
    Object.defineProperty(list, place, {
      get: () => modulesOf(list).at(place),
      set: (module: unknown) => Reflect.set(list, itemsOf(list).at(place)![0], module),
      configurable: true,
    });
  }
}

function setList(list: Base, label: string, items: () => readonly (readonly [string, unknown])[]): void {
  naming(label, () => setItems(list, items()));
  addPositions(list);
}

export class List extends Base {
  [index: number]: AnyModule;

  /** How many modules there are. */
  override get length(): number {
    return itemsOf(this).length;
  }

  /** The module at a position, as `list[index]` is. A negative one counts from the end. */
  at(index: number): AnyModule | undefined {
    return modulesOf(this).at(index);
  }

  /** Adds a module at the end. */
  append(module: Base): this {
    return this.#add("append", () => [module]);
  }

  /** Adds several. */
  extend(modules: Iterable<Base>): this {
    return this.#add("extend", () => listOf(modules));
  }

  /** Adds a module before a position. All are then named by their positions. */
  insert(index: number, module: Base): this {
    const modules: unknown[] = modulesOf(this);
    if (!Number.isInteger(index) || Math.abs(index) > modules.length)
      throw new RangeError(
        `insert: expected a position from -${modules.length} to ${modules.length}, but got ${describe(index)}`,
      );
    setList(this, "insert", () => numbered(modules.toSpliced(index, 0, module)));
    return this;
  }

  [Symbol.iterator](): Iterator<AnyModule> {
    return modulesOf(this).values();
  }

  #add(label: string, modules: () => unknown[]): this {
    const items = itemsOf(this);
    let next = Math.max(items.length, ...items.map(([name]) => Number(name) + 1 || 0));
    setList(this, label, () => [...items, ...modules().map((module) => [String(next++), module] as const)]);
    return this;
  }
}

export class Chain extends List {
  [name: string]: unknown;

  constructor(...modules: (Base | readonly Base[] | NamedModules)[]) {
    super();
    const [first] = modules;
    const isNamed =
      modules.length === 1 &&
      (isPlainObject(first) || first instanceof Map || (Array.isArray(first) && Array.isArray(first[0])));
    setList(this, "Sequential", () => (isNamed ? entriesOf(first) : numbered(modules.flat())));
  }

  override forward(input: unknown): Output {
    let value = input;
    for (const module of modulesOf(this)) value = module(value);
    return value as Output;
  }

  /**
   * The same modules from `start` up to `end`, in a `Sequential` of their own.
   * @example torch.nn.Sequential(torch.nn.Identity(), torch.nn.Flatten()).slice(0, -1).length // 1
   */
  slice(start?: number, end?: number): AnyModule {
    const part = Sequential(new Map(itemsOf(this).slice(start, end)));
    part.training = this.training;
    return part;
  }
}

class ModuleArray extends List {
  constructor(modules?: Iterable<Base>) {
    super();
    setList(this, "ModuleList", () => numbered(listOf(modules ?? [])));
  }
}

export class ModuleDictionary extends Base {
  [name: string]: unknown;

  constructor(modules?: NamedModules) {
    super();
    naming("ModuleDict", () => setItems(this, entriesOf(modules ?? {})));
  }

  /** The names, in order. */
  keys(): string[] {
    return itemsOf(this).map(([name]) => name);
  }

  /** The modules. */
  values(): AnyModule[] {
    return modulesOf(this);
  }

  /** Both, as `[name, module]`. */
  items(): [name: string, module: AnyModule][] {
    return itemsOf(this);
  }

  /** Adds modules, or replaces those of the same names. */
  update(modules: NamedModules): this {
    naming("update", () => setItems(this, [...new Map([...itemsOf(this), ...entriesOf(modules)])]));
    return this;
  }

  [Symbol.iterator](): Iterator<string> {
    return this.keys().values();
  }
}

/**
 * The base class of every layer and network. The modules and parameters in a subclass's fields are its parts, and
 * calling an instance runs its `forward`.
 * @example class Net extends torch.nn.Module { fc = new torch.nn.Linear(4, 2); forward(x) { return this.fc(x) } } new Net()(torch.ones(4)).shape // [2]
 */
export const Module = moduleClass("Module", Base);

/**
 * Passes its input through each module in turn. They are given one by one, as an array, or by name in an object.
 * @example torch.nn.Sequential(torch.nn.Linear(4, 3), torch.nn.Linear(3, 2))[-1].weight.shape // [2, 3]
 */
export const Sequential = moduleClass("Sequential", Chain);

/** An array of modules, for a `forward` to walk. A plain array in a field gives the same keys. */
export const ModuleList = moduleClass("ModuleList", ModuleArray);

/**
 * Modules by name, each of which is a property.
 * @example torch.nn.ModuleDict({ head: torch.nn.Linear(4, 2) }).head.outFeatures // 2
 */
export const ModuleDict = moduleClass("ModuleDict", ModuleDictionary);
