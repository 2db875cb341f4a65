// What a value's members are. Trees, printing, modules, copies, saves and comparisons all ask here:
//
// - an array or a typed array has its items, a Set its values by position, and a Map its values by key;
// - a module has its fields, private ones too;
// - a tensor, a storage, a date, a pattern, a boxed primitive and any other function have none;
// - any other object has its own enumerable properties that are named by strings.
//
// A property with a getter is a member like any other. Whoever only looks gets GETTER in place of its value, so that
// showing a value runs none of the user's code. A save or a copy must not lose it, and passes a `read` that runs it.
import { types } from "node:util";
import { Storage } from "./storage.ts";
import { Tensor } from "./tensor.ts";

export type Member<Key = unknown> = [key: Key, value: unknown];

/** Stands for the value of a property that has a getter. */
export const GETTER = Symbol("getter");

/** The library's own proxies, which run none of the user's code. A module comes with the way to list its fields. */
const ownProxies = new WeakMap<object, (() => Member<string>[]) | undefined>();

export function registerProxy(proxy: object, listFields?: () => Member<string>[]): void {
  ownProxies.set(proxy, listFields);
}

export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** An object or a function. */
export const hasIdentity = (value: unknown): value is object => Object(value) === value;

/** Whether it was made by a literal or has no prototype, as options and dictionaries are. */
export function isPlainObject(value: unknown): value is Readonly<Record<string, unknown>> {
  if (!isObject(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Whether any look at it could run a trap of the user's. Even `instanceof` asks each proxy among the prototypes. */
export function isProxied(value: unknown): boolean {
  for (let link = value; hasIdentity(link); link = Object.getPrototypeOf(link))
    if (types.isProxy(link) && !ownProxies.has(link)) return true;
  return false;
}

/** An own property's value, or GETTER. */
export function ownValue(object: object, key: PropertyKey): unknown {
  const descriptor = Object.getOwnPropertyDescriptor(object, key);
  return descriptor && ("value" in descriptor ? descriptor.value : GETTER);
}

/** Stores the value as data, even if the name is `__proto__` or has a setter, as a name from a file may. */
export function setMember(target: object, name: string, value: unknown): void {
  Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

/** Whether it is of a kind that has members. To run no trap, ask `isProxied` first. */
export function isContainer(value: unknown): value is object {
  if (!isObject(value)) return ownProxies.has(value as object);
  if (value instanceof Tensor || value instanceof Storage) return false;
  return !types.isBoxedPrimitive(value) && !types.isDate(value) && !types.isRegExp(value);
}

/** How many items a collection has, whatever a subclass says, and undefined for any other object. */
export function sizeOf(value: object): number | undefined {
  if (Array.isArray(value)) return value.length;
  if (types.isTypedArray(value)) return Reflect.get(Uint8Array.prototype, "length", value);
  if (types.isMap(value)) return Reflect.get(Map.prototype, "size", value);
  return types.isSet(value) ? Reflect.get(Set.prototype, "size", value) : undefined;
}

/** A container's members in order. `read` gives the value of a property or of an array's item. */
export function* eachMember(container: object, read = ownValue): Generator<Member> {
  const listFields = ownProxies.get(container);
  // A proxy hides the collection behind it from the built-in methods, so it has to iterate itself.
  const isWrapped = types.isProxy(container);
  if (listFields) yield* listFields();
  else if (types.isMap(container)) yield* Map.prototype.entries.call(container);
  else if (types.isSet(container)) yield* numbered(Set.prototype.values.call(container));
  else if (isWrapped && container instanceof Map) yield* container;
  else if (isWrapped && container instanceof Set) yield* numbered(container);
  else {
    const size = sizeOf(container);
    if (size === undefined) for (const name of namesOf(container)) yield [name, read(container, name)];
    else for (let index = 0; index < size; index++) yield [index, read(container, index)];
  }
}

/** The keys of an object that is no collection. */
export const namesOf: (object: object) => string[] = Object.keys;

function* numbered(items: Iterable<unknown>): Generator<Member> {
  let position = 0;
  for (const item of items) yield [position++, item];
}

/** No operation has more results. */
const MOST_RESULTS = 100;

/** An operation's results are an array with a hidden getter for each item. This gives the items under those names. */
export function namedResults(value: object): Member<string>[] | undefined {
  if (!Array.isArray(value) || value.length > MOST_RESULTS) return undefined;
  const first = ownValue(value, 0);
  if (isProxied(first) || !(first instanceof Tensor)) return undefined;
  const names = Object.entries(Object.getOwnPropertyDescriptors(value))
    .filter(([, descriptor]) => "get" in descriptor && !descriptor.enumerable)
    .map(([name]) => name);
  return names.length === value.length
    ? names.map((name, index) => [name, ownValue(value, index)])
    : undefined;
}
