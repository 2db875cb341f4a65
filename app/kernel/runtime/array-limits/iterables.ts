// Makes a list of an iterable with a RangeError for one that is too long.
import { types } from "node:util";
import { checkLength, MAX_GATHERED_LENGTH, MAX_GROWN_LENGTH, MAX_LENGTH, refuseLength } from "./limits.ts";

/** Neither kind of collection can grow past 2^24 entries, and V8 has quick ways with both. */
const BOUNDED = new Set<unknown>(
  [new Map(), new Set(), new Map().keys(), new Set().keys()].map((sample): unknown =>
    Object.getPrototypeOf(sample),
  ),
);

/** Iterators over arrays that are too long to list. An iterator does not tell its length. */
export const overlongIterators = new WeakSet<object>();

/** At most how many items iterating gives, where that can be told without doing it. */
export function lengthBound(items: unknown): number | undefined {
  if (Array.isArray(items) || typeof items === "string") return items.length;
  if (typeof items !== "object" || items === null) return 0;
  if (ArrayBuffer.isView(items)) return (items as Uint8Array).length;
  if (overlongIterators.has(items)) return Infinity;
  return BOUNDED.has(Object.getPrototypeOf(items)) ? 2 ** 24 : undefined;
}

export function canIterate(value: unknown): value is Iterable<unknown> {
  return typeof (value as Partial<Iterable<unknown>> | null | undefined)?.[Symbol.iterator] === "function";
}

/** Something with the same items, which V8 can safely make a list of. */
export function listable(operation: string, items: Iterable<unknown>): Iterable<unknown> {
  const bound = lengthBound(items);
  if (bound !== undefined) {
    // An array is copied whole, and is as long as it can be already.
    if (bound > MAX_GATHERED_LENGTH && !isDense(items)) refuseLength(operation, MAX_GATHERED_LENGTH);
    return items;
  }
  const list: unknown[] = [];
  for (const item of items) {
    checkLength(operation, list.length + 1, MAX_GROWN_LENGTH);
    list.push(item);
  }
  return list;
}

export function isDense(items: unknown): items is unknown[] {
  return (
    Array.isArray(items) &&
    !types.isProxy(items) &&
    items.length <= MAX_LENGTH &&
    items.length - 1 in items &&
    0 in items
  );
}

/** For `...items`, which the user wrote as `text`. */
export function spread(items: unknown, text: string): unknown {
  if (Array.isArray(items) && items.length <= MAX_GATHERED_LENGTH) return items;
  // V8's own message would quote the call of this function.
  if (!canIterate(items)) throw new TypeError(`${text} is not iterable`);
  return listable(`...${text}`, items);
}

/** For a `push` that has given the greatest length that an array can grow to. */
export function checkPushed(receiver: unknown): void {
  if (Array.isArray(receiver)) refuseLength("push", MAX_GROWN_LENGTH);
}

/** For a typed array's constructor, which copies an array or another typed array without making a list. */
export function listed(items: unknown): unknown {
  if (typeof items !== "object" || items === null || Array.isArray(items) || ArrayBuffer.isView(items))
    return items;
  return canIterate(items) ? listable("a typed array", items) : items;
}
