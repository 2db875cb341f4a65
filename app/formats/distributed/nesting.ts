// A checkpoint's names are flat, and its planner has noted the keys that lead to each.
import { isObject, ownValue, setMember } from "../../torch/members.ts";
import { Budget, withKeyKinds } from "../dictionaries.ts";
import { checkDepth } from "../members.ts";
import type { Key } from "./metadata.ts";

/** A number is a place in a list, whose places with no value have null. */
export function nested(members: Iterable<[path: readonly Key[], value: unknown]>): object {
  const root = {};
  const containers = new Set<object>([root]);
  const budget = new Budget();
  for (const [path, value] of members) {
    checkDepth(path.length);
    budget.spend(0, path.length);
    let container: unknown = root;
    for (const [depth, key] of path.entries()) {
      const isLast = depth === path.length - 1;
      const held = isObject(container) && ownValue(container, String(key));
      const isList = Array.isArray(container);
      if (
        !containers.has(container as object) ||
        isList !== (typeof key === "number") ||
        (isLast && held != null)
      )
        throw new Error(`two of its members are both at "${path.slice(0, depth + 1).join(".")}"`);
      const member = held ?? (isLast ? value : typeof path[depth + 1] === "number" ? [] : {});
      if (held == null && !isLast) containers.add(member as object);
      if (Array.isArray(container)) {
        budget.spend(Math.max(Number(key) - container.length, 0));
        while (container.length < Number(key)) container.push(null);
        container[Number(key)] = member;
      } else setMember(container as object, String(key), member);
      container = member;
    }
  }
  for (const container of containers) if (!Array.isArray(container)) withKeyKinds(container);
  return root;
}
