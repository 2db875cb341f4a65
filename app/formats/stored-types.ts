// The types that members had in their files, where JavaScript has one type for several of Python's or Lua's.
import { itemsOf, pairsOf, slotsOf, type Slots } from "./pytorch/layouts.ts";
import { isObject, originOf, pythonTypeOf, setOrigin } from "./pytorch/origins.ts";
import { torchClassOf, withTorchClass } from "./torch7/classes.ts";

/** Kept, since a walk asks about each member in turn. */
const lookups = new WeakMap<object, Slots | unknown[]>();

function nodeAt(container: object, key: unknown): [key: unknown, value: unknown] | undefined {
  const origin = originOf(container);
  if (origin === undefined) return undefined;
  const isMap = container instanceof Map;
  const isList = Array.isArray(container) || container instanceof Set;
  const lookup = lookups.get(container) ?? (isList ? itemsOf(origin) : slotsOf(pairsOf(origin), isMap));
  if (!isList || !Array.isArray(origin)) lookups.set(container, lookup);
  if (Array.isArray(lookup)) return (key as number) in lookup ? [key, lookup[key as number]] : undefined;
  return lookup.get(isMap ? (originOf(key) ?? key) : String(key));
}

/**
 * A short text for the type that a member had in its file, such as "tuple", "float", "collections.Counter" or
 * "Parameter", and undefined if that is not known. The key of an array or a Set is a position. An object or a
 * tensor knows its own type, so `storedTypeOf([root], 0)` gives that of a file's whole value.
 */
export function storedTypeOf(container: unknown, key: unknown): string | undefined {
  if (!isObject(container)) return undefined;
  const slot = nodeAt(container, key);
  if (slot) {
    const isNumeral = typeof slot[0] === "string" && /^-?\d+$/.test(slot[0]);
    return pythonTypeOf(slot[1]) + (isNumeral ? " under a str key" : "");
  }
  const member: unknown =
    container instanceof Map
      ? container.get(key)
      : Object.getOwnPropertyDescriptor(container, String(key))?.value;
  return originOf(member) === undefined ? torchClassOf(member) : pythonTypeOf(originOf(member));
}

/** For a deep copy, whose every part is new: has a copy saved as the type that its original was loaded from. */
export function inheritStoredType(original: object, copy: object): void {
  const [origin, torchClass] = [originOf(original), torchClassOf(original)];
  if (origin !== undefined) setOrigin(copy, origin);
  if (torchClass !== undefined) withTorchClass(copy, torchClass);
}
