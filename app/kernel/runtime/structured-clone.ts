// Makes `structuredClone` copy tensors, as Python's `copy.deepcopy` does.
import { types } from "node:util";
import { noteDeepCopy } from "../../formats/copies.ts";
import { Unread, hiddenOf, withHidden } from "../../formats/members.ts";
import { hasProvenance } from "../../formats/provenance.ts";
import { copyOf } from "../../torch/elements/copy.ts";
import { setMember, isObject, eachMember, namesOf } from "../../torch/members.ts";
import { NOT_CLONEABLE, Tensor } from "../../torch/tensor.ts";

const builtIn = globalThis.structuredClone;

function copyDeeply(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (!isObject(value)) return builtIn(value);
  if (copies.has(value)) return copies.get(value);
  const inner = (member: unknown): unknown => copyDeeply(member, copies);
  const start = <Copy extends object>(copy: Copy): Copy => {
    copies.set(value, copy);
    noteDeepCopy(copy, value);
    for (const [key, hidden] of hiddenOf(value)) withHidden(copy, key, inner(hidden));
    return copy;
  };
  if (value instanceof Unread) return value;
  if (value instanceof Tensor) return start(copyOf(value));
  if (types.isMap(value)) {
    const map = start(new Map());
    for (const [key, member] of eachMember(value)) map.set(inner(key), inner(member));
    return map;
  }
  if (types.isSet(value)) {
    const set = start(new Set());
    for (const [, member] of eachMember(value)) set.add(inner(member));
    return set;
  }
  const isArray = Array.isArray(value);
  if (!isArray && Object.prototype.toString.call(value) !== "[object Object]") return start(builtIn(value));
  const copy = start(isArray ? new Array(value.length) : {});
  // As in the built-in function, an array keeps its holes and its named properties.
  for (const name of namesOf(value)) setMember(copy, name, inner(Reflect.get(value, name)));
  return copy;
}

/** A value that has no tensors and is not from a file gets just what the built-in function gives. */
export const structuredClone: typeof builtIn = <Value>(...args: Parameters<typeof builtIn<Value>>): Value => {
  if (hasProvenance(args[0]) && args[1] === undefined) return copyDeeply(args[0], new Map()) as Value;
  try {
    return builtIn(...args);
  } catch (error) {
    const holdsTensor = error instanceof Error && error.message.includes(NOT_CLONEABLE.description!);
    if (!holdsTensor || args[1]?.transfer?.length) throw error;
    return copyDeeply(args[0], new Map()) as Value;
  }
};
