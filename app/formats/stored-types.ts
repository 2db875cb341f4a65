// The types that members had in their files, where JavaScript has one type for several of Python's or Lua's.
import { fromNested } from "../torch/elements/nested.ts";
import { isObject, ownValue } from "../torch/members.ts";
import { Tensor } from "../torch/tensor.ts";
import { nodesOf } from "./copies.ts";
import { isNumbers, isRecord, leavesOf, membersOf } from "./members.ts";
import { notesOf, originOf } from "./provenance.ts";
import { itemsOf, pairsOf, slotsOf, type Slots } from "./pytorch/layouts.ts";
import { isFloat, pythonTypeOf } from "./pytorch/python-types.ts";
import { storedCallOf } from "./pytorch/stored-call.ts";
import { Templates } from "./pytorch/templates.ts";
import { storedFloatsOf } from "./small-floats.ts";

/** Kept, since a walk asks about each member in turn. */
const lookups = new WeakMap<object, Slots | unknown[]>();

function lookupFor(container: object): Slots | unknown[] {
  const nodes = nodesOf(container);
  if (Array.isArray(container) || container instanceof Set) return nodes.flatMap(itemsOf);
  const isUnknown = nodes.length === 0 && isRecord(container);
  const known = isUnknown ? [new Templates().forObject(membersOf(container)!, undefined).node] : nodes;
  return slotsOf(known.flatMap(pairsOf), container instanceof Map);
}

/** The node of the member that was loaded in this place. */
function nodeAt(container: unknown, key: unknown): unknown {
  if (!isObject(container)) return undefined;
  const origin = originOf(container);
  if (Array.isArray(origin)) return origin[key as number];
  const lookup = lookups.get(container) ?? lookupFor(container);
  lookups.set(container, lookup);
  if (Array.isArray(lookup)) return lookup[key as number];
  return lookup.get(container instanceof Map ? (originOf(key) ?? key) : String(key))?.[1];
}

/**
 * A short text for the type that a member had in its file, such as "tuple", "float", "collections.Counter" or
 * "Parameter", and undefined if that is not known. The key of an array or a Set is a position. An object or a
 * tensor knows its own type, so `storedTypeOf([root], 0)` gives that of a file's whole value.
 */
export function storedTypeOf(container: unknown, key: unknown): string | undefined {
  if (!isObject(container)) return undefined;
  const slot = originOf(container) === undefined ? undefined : nodeAt(container, key);
  const member: unknown = container instanceof Map ? container.get(key) : ownValue(container, String(key));
  const node = slot === undefined ? originOf(member) : slot;
  const type = node === undefined ? notesOf(member)?.torchClass : pythonTypeOf(node);
  const stored = member instanceof Tensor ? (storedFloatsOf(member) ?? storedCallOf(member)) : undefined;
  return stored && type ? `${stored.type} ${type}` : (stored?.type ?? type);
}

/** A number or a list of numbers as a float64 tensor if Python had floats there, since 1.0 would pass for an integer. */
export function withStoredFloats(value: unknown, container?: unknown, key?: unknown): unknown {
  const isList = isNumbers(value);
  if (!isList && typeof value !== "number") return value;
  const own = nodesOf(value);
  const nodes = own.length > 0 ? own : [nodeAt(container, key)];
  return (isList ? nodes.flatMap(itemsOf) : nodes).some(isFloat) ? fromNested(value, "float64") : value;
}

/** Whether the value, or any of its members, was loaded from PyTorch's format or copied from what was. */
export function isFromPyTorch(root: unknown): boolean {
  return nodesOf(root).length > 0 || leavesOf(root, "first").some(([, leaf]) => originOf(leaf) !== undefined);
}
