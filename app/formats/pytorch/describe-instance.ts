// Describes an object with a `__class__` as the instance that it was loaded from, with the fields that it has now.
import { describe } from "../../torch/tensor.ts";
import type { Describer } from "./describer.ts";
import { MARKERS, fieldsIn, isWrapperSubclass, objectLayoutOf, pairsOf, slotsOf } from "./layouts.ts";
import { originOf } from "../provenance.ts";
import {
  Dictionary,
  Instance,
  Tuple,
  calleeOf,
  isPlainDictionary,
  plainValueOf,
  tuple,
} from "./pickle-model.ts";
import type { Entries, Place } from "./place.ts";

/** The class that is written is always the file's own, and never made from the text of `__class__`. */
export function isSameClass(value: object, origin: unknown, place: Place): boolean {
  const type = pairsOf(origin)[1];
  const { __class__: marked } = value as Record<string, unknown>;
  if ((originOf(marked) ?? marked) === plainValueOf(type)) return true;
  if (originOf(value) === undefined) return false;
  throw new TypeError(
    `${place.label} has another __class__ than it was loaded with; put that back, or delete it to save a dictionary`,
  );
}

/** Puts each field back into the dictionaries that it came from, and a new one into the first that had any. */
function describeFields(
  describer: Describer,
  entries: Entries,
  old: Dictionary[],
  place: Place,
): Dictionary[] {
  const all = old.map(({ pairs }) => slotsOf(pairs, false));
  const first = all.find(({ size }) => size > 0) ?? all[0];
  const isNew = (name: string): boolean => !all.some((slots) => slots.has(name));
  const made = [];
  for (const slots of all) {
    // A class such as EasyDict has each of its keys as an attribute too.
    const takesNew = slots.size === first.size && [...slots.keys()].every((name) => first.has(name));
    const own = entries.filter(([key]) => slots.has(String(key)) || (takesNew && isNew(String(key))));
    const node = new Dictionary();
    describer.later(() => describer.fill(node, own, slots, place, "names"));
    made.push(node);
  }
  return made;
}

/** For a tensor's or a dictionary's attributes, in the form of its `old` state. */
export function describeState(describer: Describer, entries: Entries, old: unknown, place: Place): unknown {
  const parts = fieldsIn(old, true);
  if (!parts && entries.length === 1 && entries[0][0] === "__state__")
    return describer.describe(entries[0][1], old, place.at("__state__"));
  if (!parts)
    return entries.length === 0 && old === null
      ? null
      : describeFields(describer, entries, [new Dictionary()], place)[0];
  const made = describeFields(describer, entries, parts, place);
  return old instanceof Tuple ? tuple(old.map((part) => part && made.shift())) : made[0];
}

export function describeInstance(
  describer: Describer,
  value: object,
  entries: Entries,
  origin: Instance,
  place: Place,
): Instance {
  const { type, args: oldArgs, hasEntryFields, state, stateFields } = objectLayoutOf(origin);
  const call = describer.start(value, new Instance(origin.callable, [], origin.making));
  const marked = new Map(
    entries.flatMap(([key, member]) => (MARKERS.includes(key as string) ? [[key, member]] : [])),
  );
  const fields = entries.filter(([key]) => !marked.has(key));
  const listAt = (key: string, old: unknown[]): unknown[] => {
    const list = marked.get(key) ?? [];
    if (!Array.isArray(list))
      throw new TypeError(`${place.at(key).label} is ${describe(list)}, and not an array`);
    return describer.items(list, old, [], place.at(key));
  };
  const args = listAt("__args__", oldArgs);
  if (isWrapperSubclass(origin)) {
    const attributes = [...fields, ...[...marked].filter(([key]) => key === "__state__")];
    call.args.push(
      origin.args[0],
      type,
      tuple([type, ...args]),
      describeState(describer, attributes, state, place),
    );
    return call;
  }
  const isRebuilt = calleeOf(origin) === "copyreg._reconstructor";
  for (const argument of isRebuilt ? [type, origin.args[1], args[0] ?? null] : args) call.args.push(argument);
  for (const item of listAt("__items__", origin.items)) call.items.push(item);

  const hasKeys = hasEntryFields && origin.pairs.length > 0;
  const couldHaveFields = state === undefined && oldArgs.length === 0 && !hasKeys;
  const parts = [
    ...(hasKeys ? [origin] : []),
    ...(stateFields ?? (couldHaveFields ? [new Dictionary()] : [])),
  ];
  if (parts.length === 0 && fields.length > 0)
    throw new TypeError(
      `${place.label} cannot have the field "${String(fields[0][0])}", because its class keeps its values in ${state === undefined ? "__args__" : "__state__"}`,
    );
  const made = describeFields(describer, fields, parts, place);
  const keyed = hasKeys
    ? made.shift()
    : describer.describe(marked.get("__entries__"), undefined, place.at("__entries__"));
  if (isPlainDictionary(keyed)) describer.later(() => keyed.pairs.forEach((node) => call.pairs.push(node)));
  if (marked.has("__state__"))
    call.state = describer.describe(marked.get("__state__"), state, place.at("__state__"));
  else if (stateFields || (couldHaveFields && fields.length > 0)) call.state = made[0];
  return call;
}
