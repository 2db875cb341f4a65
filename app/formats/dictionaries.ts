// Python's dictionaries and Lua's tables, which take keys of any kind, as JavaScript data and back.
import { membersOf, setMember } from "./members.ts";

/**
 * More than this would fill the JavaScript heap. A file may refer to one value many times, so its size is no
 * limit.
 */
const MOST_VALUES = 20e6;
const CONTAINER_COST = 4;

/** Counts what a reader builds. */
export class Budget {
  private left = MOST_VALUES;

  spend(values: number, containers = 0): void {
    if ((this.left -= values + containers * CONTAINER_COST) < 0)
      throw new Error("it holds more than the limit of 20 million plain values");
  }
}

/** The names in each object that were numbers in its file, such as those of an optimiser's state. */
const numberedKeys = new WeakMap<object, Set<string>>();

const isName = (key: unknown): key is string | number => typeof key === "string" || Number.isSafeInteger(key);

/** An empty object if these keys can be its names, and otherwise an empty Map. */
export function containerFor(keys: readonly unknown[]): object {
  if (!keys.every(isName) || new Set(keys.map(String)).size < new Set(keys).size) return new Map();
  const container = {};
  const numbered = keys.filter((key) => typeof key === "number");
  if (numbered.length > 0) numberedKeys.set(container, new Set(numbered.map(String)));
  return container;
}

export function put(container: object, key: unknown, value: unknown): void {
  if (container instanceof Map) container.set(key, value);
  else setMember(container, isName(key) ? String(key) : `[${typeof key}]`, value);
}

/** A container's members, with the keys that were numbers as numbers again. */
export function entriesToSave(container: unknown): [key: unknown, value: unknown][] | undefined {
  const numbered = numberedKeys.get(container as object);
  return membersOf(container)?.map(([key, value]) => [
    numbered?.has(key as string) ? Number(key) : key,
    value,
  ]);
}
