// Fits another format's data to the formats that hold nested values.
import { put } from "../dictionaries.ts";
import { type Step, Unread, hiddenOf, isModuleVersion, membersOf, visitMembers } from "../members.ts";
import type { Losses } from "./losses.ts";

const hasNames = (value: unknown): value is object =>
  membersOf(value) !== undefined && !Array.isArray(value) && !(value instanceof Set);

function remove({ container, key }: Step): void {
  if (container instanceof Map) container.delete(key);
  else if (hasNames(container)) Reflect.deleteProperty(container, key as string);
  else put(container as object, key, null);
}

/** Takes out of the value each unread member that the format cannot hold, or fails if that is a tensor. */
export function removeUnread(root: unknown, holds: (member: Unread) => boolean, losses: Losses): void {
  visitMembers(root, {
    repeats: "first",
    withHidden: true,
    onLeaf(name, value, steps) {
      if (!(value instanceof Unread) || holds(value)) return;
      losses.add(
        name,
        value,
        steps.some(({ isHidden }) => isHidden),
      );
      remove(steps.at(-1)!);
    },
  });
}

/**
 * For a format with no place for metadata and attributes, makes them members: a container's go into it, and a
 * tensor's beside it.
 */
export function exposeHidden(root: unknown, losses: Losses): void {
  const moves: [container: object, key: string, value: unknown][] = [];
  const onValue = (name: string, owner: unknown, steps: readonly Step[]): void => {
    const { container, key: ownKey } = steps.at(-1) ?? {};
    for (const [key, hidden] of hiddenOf(owner)) {
      if (hasNames(owner)) moves.push([owner, key, hidden]);
      else if (hasNames(container)) moves.push([container, `${String(ownKey)}.${key}`, hidden]);
      else return losses.addHidden(name, owner);
    }
  };
  const versions: Step[] = [];
  const onLeaf = (name: string, value: unknown, steps: readonly Step[]): void => {
    if (isModuleVersion(steps)) versions.push(steps.at(-3)!);
    else onValue(name, value, steps);
  };
  visitMembers(root, { repeats: "first", withHidden: true, onLeaf, onContainer: onValue });
  versions.forEach(remove);
  for (const [container, key, hidden] of moves) {
    if (membersOf(hidden)?.length === 0) continue;
    if (
      container instanceof Map
        ? container.has(key)
        : Object.prototype.propertyIsEnumerable.call(container, key)
    )
      throw new Error(`two members would both be named "${key}"`);
    put(container, key, hidden);
  }
}
