// Torch7's registry, which gives classes the names that files know them by.
import { hasIdentity } from "../members.ts";
import { Storage } from "../storage.ts";
import { Tensor, describe } from "../tensor.ts";
import { classNameOf } from "../types/class-names.ts";
import * as builtIn from "./built-in.ts";
import * as cudaClasses from "./cuda-classes.ts";
import type { Callable } from "./callable.ts";

export type Class = (abstract new (...args: never) => object) & { readonly prototype: object };

interface Entry {
  readonly name: string;
  readonly Class: Class;
  readonly version: number;
}

const byName = new Map<string, Entry>();
const byPrototype = new Map<object, Entry>();

for (const [word, Class] of Object.entries(builtIn)) {
  const entry = { name: `torch.${word}`, Class, version: 1 };
  byName.set(entry.name, entry);
  // Tensors and storages share a prototype across element types.
  if (word === "Generator" || word === "Timer") byPrototype.set(Class.prototype, entry);
}

for (const [word, Class] of Object.entries(cudaClasses))
  byName.set(`torch.cuda.${word}`, { name: `torch.cuda.${word}`, Class, version: 1 });

for (const [Base, kind] of [
  [builtIn.Tensor, "Tensor"],
  [builtIn.Storage, "Storage"],
] as const) {
  Object.defineProperty(Base.prototype, "constructor", {
    get(this: Tensor | Storage) {
      return (this !== Base.prototype && byName.get(classNameOf(this, kind))?.Class) || Base;
    },
  });
}

function entryOf(value: unknown): Pick<Entry, "name" | "version"> | undefined {
  for (let link = value; hasIdentity(link);) {
    link = Object.getPrototypeOf(link);
    const entry = byPrototype.get(link as object);
    if (entry) return entry;
  }
  if (value instanceof Tensor) return { name: classNameOf(value), version: 1 };
  return value instanceof Storage ? { name: classNameOf(value, "Storage"), version: 1 } : undefined;
}

function registered(caller: string, name: string): Class {
  const entry = byName.get(name);
  if (!entry) throw new RangeError(`${caller}: no class is registered as ${JSON.stringify(name)}`);
  return entry.Class;
}

/** The built-in class whose constructor must run to make an instance of this one. */
function builtInBase({ prototype }: Class): (new () => object) | undefined {
  const { Tensor, Storage, Generator, Timer } = builtIn;
  return [Tensor, Storage, Generator, Timer].find(
    (Base) => prototype === Base.prototype || Object.prototype.isPrototypeOf.call(Base.prototype, prototype),
  );
}

/**
 * Registers a class under a name, and gives it back. A second class under one name is an error.
 * @example class Point {} torch.newMetatable("geo.Point", Point); torch.typename(new Point()) // "geo.Point"
 */
export function newMetatable<Given extends Class>(
  name: string,
  Class: Given,
  options: { version?: number } = {},
): Given {
  const { version = 1, ...others } = options;
  if (
    typeof name !== "string" ||
    name === "" ||
    typeof Class !== "function" ||
    !hasIdentity(Class.prototype)
  ) {
    throw new TypeError(`newMetatable: expected a name and a class, but got ${describe([name, Class])}`);
  }
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw new TypeError(`newMetatable: unknown option "${unknown}"; expected version`);
  if (!Number.isSafeInteger(version) || version < 0)
    throw new TypeError(`newMetatable: expected a whole version, but got ${describe(version)}`);
  if ((byName.get(name)?.Class ?? Class) !== Class)
    throw new Error(`newMetatable: another class is already registered as "${name}"`);
  const known = [...byName.values()].find((entry) => entry.Class.prototype === Class.prototype);
  if (known && (known.name !== name || !byPrototype.has(Class.prototype))) {
    throw new Error(`newMetatable: this class is already registered as "${known.name}"`);
  }
  const entry = { name, Class, version };
  byName.set(name, entry);
  byPrototype.set(Class.prototype, entry);
  return Class;
}

type Instance = Record<string, unknown>;
const torchClasses = new WeakSet<Class>();

/**
 * Makes and registers a class in Torch7's manner. Its methods go on its `prototype`, and `__init` gets the
 * constructor's arguments.
 * @example const Box = torch.class("Box"); Box.prototype.__init = function (side) { this.side = side }; Box(3).side // 3
 */
function defineClass(name: string, parentName?: string): Callable<Instance, unknown[]> {
  const Parent = parentName === undefined ? undefined : registered("class", parentName);
  function Made(...args: unknown[]): Instance {
    const Target = (new.target as typeof Made | undefined) ?? Made;
    const instance = Reflect.construct(Parent ?? Object, Parent ? args : [], Target) as Instance;
    // The topmost of these classes calls whichever __init is nearest the instance, once.
    if (!(Parent && torchClasses.has(Parent)) && typeof instance.__init === "function")
      Reflect.apply(instance.__init, instance, args);
    return instance;
  }
  if (Parent) {
    Object.setPrototypeOf(Made, Parent);
    Object.setPrototypeOf(Made.prototype, Parent.prototype);
  }
  const Class = Object.defineProperty(Made, "name", { value: name }) as Callable<Instance, unknown[]>;
  torchClasses.add(Class);
  return newMetatable(name, Class);
}
export { defineClass as class };

/**
 * The name of a value's nearest registered class, and undefined for a plain value.
 * @example torch.typename(torch.arange(2)) // "torch.LongTensor"
 */
export function typename(value: unknown): string | undefined {
  return entryOf(value)?.name;
}

/**
 * The version of a value's nearest registered class, and undefined for a plain value.
 * @example torch.version(torch.ones(1)) // 1
 */
export function version(value: unknown): number | undefined {
  return entryOf(value)?.version;
}

/**
 * Whether a value is of a class, given by name or itself, or descends from it.
 * @example torch.isTypeOf(torch.arange(2), "torch.Tensor") // true
 */
export function isTypeOf(value: unknown, type: string | Class): boolean {
  const Class = typeof type === "function" ? type : byName.get(type)?.Class;
  return Class ? value instanceof Class : typeof type === "string" && typename(value) === type;
}

/**
 * The class registered under a name, or undefined.
 * @example torch.getConstructorTable("torch.IntTensor") === torch.IntTensor // true
 */
export function getConstructorTable(name: string): Class | undefined {
  return byName.get(name)?.Class;
}

/**
 * The prototype of the class registered under a name, or undefined.
 * @example torch.getMetatable("torch.Timer") === torch.Timer.prototype // true
 */
export function getMetatable(name: string): object | undefined {
  return byName.get(name)?.Class.prototype;
}

/**
 * Makes a plain object an instance of a registered class, and gives it back.
 * @example torch.class("Tag"); torch.typename(torch.setMetatable({}, "Tag")) // "Tag"
 */
export function setMetatable<Target extends object>(object: Target, name: string): Target {
  const Class = registered("setMetatable", name);
  if (builtInBase(Class)) throw new TypeError(`setMetatable: a plain object cannot become a ${name}`);
  if (!hasIdentity(object) || object instanceof Tensor || object instanceof Storage) {
    throw new TypeError(`setMetatable: expected a plain object, but got ${describe(object)}`);
  }
  return Object.setPrototypeOf(object, Class.prototype) as Target;
}

/**
 * A function that makes a blank instance of a registered class without running its constructor, or undefined.
 * @example torch.factory("torch.IntTensor")().shape // [0]
 */
export function factory(name: string): (() => object) | undefined {
  const Class = getConstructorTable(name);
  if (!Class) return undefined;
  if (!builtInBase(Class)) return () => Object.create(Class.prototype) as object;
  const builtInClasses: unknown[] = Object.values(builtIn);
  let Base = Class;
  while (!builtInClasses.includes(Base)) Base = Object.getPrototypeOf(Base) as Class;
  return () => Reflect.construct(Base, [], Class) as object;
}
