// Python's dictionaries and Lua's tables, which take keys of any kind, as JavaScript data and back.
import { setMember } from "../torch/members.ts";
import { membersOf } from "./members.ts";
import { notesOf, withNotes } from "./provenance.ts";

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

export const looksLikeNumber = (key: unknown): key is string =>
  typeof key === "string" && /^(0|-?[1-9]\d*)$/.test(key) && Number.isSafeInteger(Number(key));

/** Notes which of an object's names such as "7" were text in its file: those that are strings in `keys`, which are in its order. */
export function withKeyKinds<Container extends object>(
  container: Container,
  keys: readonly unknown[] = Object.keys(container),
): Container {
  const names = keys.map(String);
  const order = names.some(looksLikeNumber) ? names : undefined;
  return withNotes(container, { textKeys: new Set(keys.filter(looksLikeNumber)), order });
}

const isName = (key: unknown): key is string | number => typeof key === "string" || Number.isSafeInteger(key);

/** An empty object if these keys can be its names, and otherwise an empty Map. */
export function containerFor(keys: readonly unknown[]): object {
  if (!keys.every(isName) || new Set(keys.map(String)).size < new Set(keys).size) return new Map();
  return keys.some((key) => typeof key === "number" || looksLikeNumber(key)) ? withKeyKinds({}, keys) : {};
}

export function put(container: object, key: unknown, value: unknown): void {
  if (container instanceof Map) container.set(key, value);
  else setMember(container, isName(key) ? String(key) : `[${typeof key}]`, value);
}

/** A container's members. An object's name such as "7" is a number again, as an optimiser's state needs. */
export function entriesToSave(container: unknown): [key: unknown, value: unknown][] | undefined {
  const members = membersOf(container);
  if (container instanceof Map) return members;
  const texts = notesOf(container)?.textKeys;
  return members?.map(([key, value]) => [
    looksLikeNumber(key) && !texts?.has(key) ? Number(key) : key,
    value,
  ]);
}
