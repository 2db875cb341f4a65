// Finds the node whose Python types a value is saved with, when the value itself was not loaded: it is a copy, or
// has taken the place of another, or is a number, which has no identity.
import { isObject } from "../../torch/members.ts";
import { itemsOf, pairsOf, slotsOf, type Slots } from "./layouts.ts";
import { originOf, parentOf } from "../provenance.ts";
import { pythonTypeOf } from "./python-types.ts";
import { Dictionary, plainValueOf } from "./pickle-model.ts";
import type { Entries } from "./place.ts";

/** What a value or its node is told apart by. */
const identityOf = (value: unknown): unknown => (isObject(value) ? (originOf(value) ?? value) : value);

/**
 * The node for each item of a list that may have been edited. An item that is still there keeps its own, wherever it
 * has moved. A new one gets that of the item that it replaced, or the last one's if all had one type.
 */
export function alignItems(items: readonly unknown[], nodes: readonly unknown[]): readonly unknown[] {
  if (nodes.length === 0) return nodes;
  const isKept = (item: number, node: number): boolean =>
    Object.is(identityOf(items[item]), plainValueOf(nodes[node]));
  const shift = nodes.length - items.length;
  let [start, end] = [0, items.length];
  while (start < end && start < nodes.length && isKept(start, start)) start++;
  if (start === end) return nodes;
  while (end > start && end + shift > start && isKept(end - 1, end - 1 + shift)) end--;

  const isInPlace = (index: number): boolean => shift === 0 && isKept(index, index);
  const moved = new Map<unknown, unknown>();
  for (let index = start; index < end + shift; index++)
    if (!isInPlace(index)) moved.set(plainValueOf(nodes[index]), nodes[index]);
  const type = pythonTypeOf(nodes[0]);
  const usual = shift !== 0 && nodes.every((node) => pythonTypeOf(node) === type) ? nodes.at(-1) : undefined;
  return items.map((item, index) => {
    if (index < start || isInPlace(index)) return nodes[index];
    if (index >= end) return nodes[index + shift];
    return moved.get(identityOf(item)) ?? (shift === 0 || index < end + shift ? nodes[index] : usual);
  });
}

/** More would make a dictionary that gathers members from many others slow to save. */
const MOST_CANDIDATES = 8;

interface Template {
  readonly node: unknown;
  /** False if the value has only a few of that node's members, and so is a new dictionary. */
  readonly isCopy: boolean;
}

export class Templates {
  private readonly slots = new Map<unknown, Slots>();

  /** A copy such as `{ ...checkpoint, epoch: 4 }` is known by the members that it shares with the original. */
  forObject(entries: Entries, replaced: unknown): Template {
    const candidates = new Set(replaced instanceof Dictionary ? [replaced] : []);
    for (const [, member] of entries) {
      const parent = parentOf(member);
      if (parent instanceof Dictionary && candidates.size < MOST_CANDIDATES) candidates.add(parent);
    }
    let best = { node: replaced, isCopy: true, shared: 0 };
    for (const node of candidates) {
      const slots = this.slots.get(node) ?? slotsOf(pairsOf(node), false);
      this.slots.set(node, slots);
      const known = entries.filter(([key]) => slots.has(String(key)));
      const shared = known.filter(
        ([key, member]) => isObject(member) && slots.get(String(key))?.[1] === originOf(member),
      ).length;
      const isCopy = node === replaced || known.length * 2 >= slots.size;
      if (shared > best.shared && (isCopy || !(replaced instanceof Dictionary)))
        best = { node, isCopy, shared };
    }
    return best;
  }

  /** For an array that takes no loaded value's place: the list that it is a copy of, if any. */
  forArray(items: readonly unknown[]): unknown {
    const index = items.findIndex((item) => parentOf(item) !== undefined);
    const parent = parentOf(items[index]);
    const nodes = itemsOf(parent);
    return nodes.length === items.length && nodes[index] === originOf(items[index]) ? parent : undefined;
  }
}
