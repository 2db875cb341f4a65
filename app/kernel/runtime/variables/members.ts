// Looks inside a value without running any of the user's code: no getter, no proxy's trap and no iterator.
import { types } from "node:util";
import { watchOf } from "../../../display/gradient-watch.ts";
import { GRADIENT, type PathKey, passesFilter } from "../../../protocol/variable-path.ts";
import { plainBrackets } from "../../../torch/indexing/plain-brackets.ts";
import { fieldsOf as moduleFields, isModule } from "../../../torch/nn/modules/internals.ts";
import { Storage } from "../../../torch/storage.ts";
import { Tensor } from "../../../torch/tensor.ts";
import { fieldsOf } from "../display/outline-tensors.ts";
import { listedFields } from "./modules.ts";
import { type Freshness, rememberedKeys } from "./remembered-keys.ts";

/** Stands for the value of a property that has a getter. */
export const GETTER = Symbol("getter");

export interface Listing {
  readonly members: readonly (readonly [key: PathKey, value: unknown])[];
  readonly total: number;
}

/** Even `instanceof` asks each proxy among an object's prototypes. The library's own run none of the user's code. */
export function isProxied(value: unknown): boolean {
  for (let link = value; Object(link) === link; link = Object.getPrototypeOf(link))
    if (types.isProxy(link) && !isModule(link) && link !== plainBrackets) return true;
  return false;
}

export function isPlainTensor(value: unknown): value is Tensor {
  return !isProxied(value) && value instanceof Tensor;
}

export function ownValue(object: object, key: PropertyKey): unknown {
  const descriptor = Object.getOwnPropertyDescriptor(object, key);
  return descriptor && ("value" in descriptor ? descriptor.value : GETTER);
}

/** How many items a collection has, whatever a subclass says, and undefined for any other object. */
export function sizeOf(value: object): number | undefined {
  if (Array.isArray(value)) return value.length;
  if (types.isTypedArray(value)) return Reflect.get(Uint8Array.prototype, "length", value);
  if (types.isMap(value)) return Reflect.get(Map.prototype, "size", value);
  return types.isSet(value) ? Reflect.get(Set.prototype, "size", value) : undefined;
}

export function hasMembers(value: unknown): value is object {
  if (isModule(value)) return !isProxied(value) && listedFields(value).length > 0;
  if (typeof value !== "object" || value === null || isProxied(value)) return false;
  const isOpaque = value instanceof Tensor || value instanceof Storage || types.isBoxedPrimitive(value);
  return !isOpaque && !types.isDate(value) && !types.isRegExp(value) && sizeOf(value) !== 0;
}

const isWritable = (key: unknown): key is string | number => typeof key === "string" || Number.isFinite(key);

function* entriesOf(collection: Map<unknown, unknown> | Set<unknown>): Generator<[PathKey, unknown]> {
  let place = 0;
  if (types.isSet(collection)) {
    for (const value of Set.prototype.values.call(collection)) yield [{ place: place++ }, value];
  } else {
    for (const [key, value] of Map.prototype.entries.call(collection)) {
      yield [isWritable(key) ? { key } : { place }, value];
      place++;
    }
  }
}

function take<Item>(items: Iterable<Item>, count: number, start = 0): Item[] {
  const taken: Item[] = [];
  let place = 0;
  for (const item of items) if (place++ >= start && taken.push(item) >= count) break;
  return taken;
}

export function memberAt(value: unknown, key: PathKey): unknown {
  if (key === GRADIENT && isPlainTensor(value)) return watchOf(value)?.latest;
  if (!hasMembers(value)) return undefined;
  if (isModule(value)) return moduleFields(value).find(([name]) => name === key)?.[1];
  if (typeof key !== "object") {
    const field = Array.isArray(value) ? fieldsOf(value).find(([name]) => name === key) : undefined;
    return field ? field[1] : ownValue(value, key);
  }
  if ("key" in key) return types.isMap(value) ? Map.prototype.get.call(value, key.key) : undefined;
  return types.isMap(value) || types.isSet(value) ? take(entriesOf(value), 1, key.place)[0]?.[1] : undefined;
}

function listItems(array: object, length: number, count: number, filter: string): Listing {
  const fields = Array.isArray(array) ? fieldsOf(array) : [];
  if (fields.length > 0) return { members: fields, total: length };
  const start = /^\d+$/.test(filter) && Number(filter) < length ? Number(filter) : 0;
  const indices = Array.from({ length: Math.min(count, length - start) }, (_, place) => start + place);
  return { members: indices.map((index) => [index, ownValue(array, index)]), total: length - start };
}

function namesOf(value: object): PathKey[] {
  if (!types.isMap(value)) return Object.keys(value);
  return [...Map.prototype.keys.call(value)].filter(isWritable).map((key) => ({ key }));
}

/** The first `count` members that pass the filter, which only names have to. */
export function listMembers(value: object, count: number, filter: string, freshness: Freshness): Listing {
  if (isModule(value)) {
    const fields = listedFields(value).filter(([name]) => passesFilter(name, filter));
    return { members: fields.slice(0, count), total: fields.length };
  }
  const size = sizeOf(value);
  if (types.isSet(value) || (types.isMap(value) && filter === ""))
    return { members: take(entriesOf(value), count), total: size! };
  if (size !== undefined && !types.isMap(value)) return listItems(value, size, count, filter);
  const keys = rememberedKeys(value, filter, freshness, () =>
    filter === "" ? namesOf(value) : namesOf(value).filter((key) => passesFilter(key, filter)),
  );
  return { members: keys.slice(0, count).map((key) => [key, memberAt(value, key)]), total: keys.length };
}
