// JavaScript cannot give some of an object's keys without gathering them all, so long lists are kept.
import type { PathKey } from "../../../protocol/variable-path.ts";

/** "recent" is up to date whenever a run has ended. "any" serves a search that may miss things. */
export type Freshness = "recent" | "any";

const FEWEST_REMEMBERED = 1000;
/** A list is kept for this many times as long as it took to make, which bounds its share of a running cell's time. */
const LIFETIME = 100;

interface Remembered {
  readonly filter: string;
  readonly keys: readonly PathKey[];
  readonly generation: number;
  readonly expiresAt: number;
}

/** For each object, its whole list and its latest filtered one. */
const lists = new WeakMap<object, { whole?: Remembered; filtered?: Remembered }>();
let generation = 0;

export function expireKeys(): void {
  generation++;
}

export function rememberedKeys(
  value: object,
  filter: string,
  freshness: Freshness,
  list: () => readonly PathKey[],
): readonly PathKey[] {
  const slot = filter === "" ? "whole" : "filtered";
  const known = lists.get(value)?.[slot];
  const startedAt = performance.now();
  if (known?.filter === filter) {
    if (freshness === "any" || (known.generation === generation && startedAt < known.expiresAt))
      return known.keys;
  }
  const keys = list();
  const expiresAt = startedAt + LIFETIME * (performance.now() - startedAt);
  const isCostly = filter !== "" || keys.length >= FEWEST_REMEMBERED;
  if (isCostly || known)
    lists.set(value, {
      ...lists.get(value),
      [slot]: isCostly ? { filter, keys, generation, expiresAt } : undefined,
    });
  return keys;
}
