// What a module holds. Nothing registers itself: a module's fields are read when they are asked for, and none of the
// user's getters or traps runs.
import { types } from "node:util";
import type { PublicTensor } from "../../methods.ts";
import { Tensor } from "../../tensor.ts";
import type { ForwardHook, ForwardPreHook } from "./calling.ts";
import type { AnyModule, Module } from "./module.ts";
import { isParameter } from "./parameter.ts";

interface PrivateField {
  readonly name: string;
  readonly read: () => unknown;
  /** How many public fields were defined before it. */
  readonly place: number;
}

/** Kept apart from the module, so that all of its property names are the user's. */
export class Ledger {
  training = true;
  /** By name, whether a buffer is saved. */
  readonly buffers = new Map<string, boolean>();
  /** PyTorch's spelling of a built-in layer's fields. */
  readonly keys = new Map<string, string>();
  readonly privateFields: PrivateField[] = [];
  /** A container's items. JavaScript would list those named by numbers first. */
  order: string[] = [];
  /** Replaced and never changed, so that a hook may remove itself. */
  preHooks: readonly ForwardPreHook[] = [];
  hooks: readonly ForwardHook[] = [];
  /** A built-in layer's settings as text. */
  describe: (() => string) | undefined;
}

const ledgers = new WeakMap<object, Ledger>();

export function openLedger(module: object): void {
  ledgers.set(module, new Ledger());
}

export function isModule(value: unknown): value is AnyModule {
  return ledgers.has(value as object);
}

export function ledgerOf(module: Module): Ledger {
  const ledger = ledgers.get(module);
  if (ledger) return ledger;
  throw new TypeError("a module's method was called without its module; write () => model.method()");
}

/** No reflection can see a `#field`, so lowered code reports each one of a derived class as it is defined. */
export function notePrivateField(owner: object, name: string, read: () => unknown): void {
  ledgers.get(owner)?.privateFields.push({ name, read, place: Object.keys(owner).length });
}

type Named<Value> = [name: string, value: Value];

const storedIn = (object: object, name: string): unknown =>
  Object.getOwnPropertyDescriptor(object, name)?.value;

/** Every field, in the order of definition. */
export function fieldsOf(module: Module): Named<unknown>[] {
  const { order, privateFields } = ledgerOf(module);
  const own = Object.keys(module);
  const names = order.length > 0 ? [...new Set([...order, ...own])] : own;
  const fields = names.map((name): Named<unknown> => [name, storedIn(module, name)]);
  for (const { name, read, place } of privateFields.toReversed()) {
    const isTaken = fields.some(([other]) => other === name);
    fields.splice(place, 0, [isTaken ? `#${name}` : name, read()]);
  }
  return fields;
}

const DEEPEST_COLLECTION = 4;

/** The modules and parameters in a field: the value itself, or those in its arrays, Maps and plain objects. */
export function partsIn(name: string, value: unknown, depth = 0): Named<AnyModule | PublicTensor>[] {
  if (isModule(value) || isParameter(value)) return [[name, value]];
  if (typeof value !== "object" || value === null || types.isProxy(value) || depth === DEEPEST_COLLECTION)
    return [];
  const found: Named<AnyModule | PublicTensor>[] = [];
  const look = (item: unknown, key: unknown): void => {
    if (Object(item) === item && Object(key) !== key)
      found.push(...partsIn(`${name}.${String(key)}`, item, depth + 1));
  };
  const prototype: unknown = Object.getPrototypeOf(value);
  if (Array.isArray(value)) Array.prototype.forEach.call(value, look);
  else if (types.isMap(value)) Map.prototype.forEach.call(value, look);
  else if (prototype === Object.prototype || prototype === null)
    for (const key of Object.keys(value)) look(storedIn(value, key), key);
  return found;
}

export interface Parts {
  readonly parameters: Named<PublicTensor>[];
  readonly buffers: Named<PublicTensor>[];
  readonly savedBuffers: Named<PublicTensor>[];
  readonly children: Named<AnyModule>[];
}

/** A module's own parts, under the names that a state dictionary gives them. */
export function partsOf(module: Module): Parts {
  const { buffers, keys } = ledgerOf(module);
  const parts: Parts = { parameters: [], buffers: [], savedBuffers: [], children: [] };
  for (const [field, value] of fieldsOf(module)) {
    const key = keys.get(field) ?? field;
    if (buffers.has(field) && value instanceof Tensor && !isParameter(value)) {
      parts.buffers.push([key, value as PublicTensor]);
      if (buffers.get(field)) parts.savedBuffers.push([key, value as PublicTensor]);
    }
    for (const [name, part] of partsIn(key, value)) {
      if (isModule(part)) parts.children.push([name, part]);
      else parts.parameters.push([name, part]);
    }
  }
  return parts;
}

export const joined = (prefix: string, name: string): string => (prefix === "" ? name : `${prefix}.${name}`);

/** The module and all below it, parents first. One that is shared comes once, unless `repeats`; a cycle never does. */
export function walk(
  root: Module,
  prefix = "",
  repeats = false,
): [name: string, module: AnyModule, parts: Parts][] {
  const found: ReturnType<typeof walk> = [];
  const closed = new Set<Module>();
  const visit = (module: AnyModule, name: string): void => {
    if (closed.has(module)) return;
    closed.add(module);
    const parts = partsOf(module);
    found.push([name, module, parts]);
    for (const [key, child] of parts.children) visit(child, joined(name, key));
    if (repeats) closed.delete(module);
  };
  visit(root as AnyModule, prefix);
  return found;
}

export function withoutRepeats<Value>(named: readonly Named<Value>[]): Named<Value>[] {
  const seen = new Set<Value>();
  return named.filter(([, value]) => !seen.has(value) && seen.add(value));
}

export function tensorsOf(
  module: Module,
  role: "parameters" | "buffers",
  prefix = "",
  recurse = true,
): Named<PublicTensor>[] {
  const owners = recurse ? walk(module, prefix) : [[prefix, module, partsOf(module)] as const];
  return withoutRepeats(
    owners.flatMap(([owner, , parts]) =>
      parts[role].map(([name, tensor]): Named<PublicTensor> => [joined(owner, name), tensor]),
    ),
  );
}

export function classNameOf(module: Module): string {
  const maker = storedIn(Object.getPrototypeOf(module) as object, "constructor");
  const name = typeof maker === "function" && storedIn(maker, "name");
  return typeof name === "string" && name !== "" ? name : "Module";
}
