// How the window and the kernel name a value inside a variable.
import { literal, visible } from "./plain-text.ts";

/**
 * One step inward: a property's name, an array's index, a Map's key, or a place among the values of a Set, or of a
 * Map whose key cannot be written down.
 */
export type PathKey = string | number | { readonly key: string | number } | { readonly place: number };

/** A top-level name, and the steps from it. */
export type VariablePath = readonly [string, ...PathKey[]];

/** The step from a tracked tensor to its latest gradient. */
export const GRADIENT = "grad";

export const MAX_PATH_LENGTH = 64;
/** The most members of one value that are listed at a time. */
export const MAX_LISTED_MEMBERS = 10_000;

/** The most values that are open at a time. */
export const MAX_OPENED = 500;
export const MAX_FILTER_LENGTH = 200;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** An expression that gives the value in a cell. No two paths have the same. */
export function pathCode([name, ...keys]: VariablePath): string {
  return keys.reduce<string>((code, key) => {
    if (typeof key === "string" && IDENTIFIER.test(key)) return `${code}.${key}`;
    if (typeof key !== "object") return `${code}[${literal(key)}]`;
    return "key" in key ? `${code}.get(${literal(key.key)})` : `Array.from(${code}.values())[${key.place}]`;
  }, name);
}

/** What a member is called in a list. */
export function keyText(key: PathKey): string {
  return visible(typeof key !== "object" ? String(key) : "key" in key ? String(key.key) : `#${key.place}`);
}

export function passesFilter(key: PathKey, filter: string): boolean {
  return keyText(key).toLowerCase().includes(filter.toLowerCase());
}
