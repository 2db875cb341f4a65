// Finds the modules, parameters and buffers in a module's fields, and names them.
import { types } from "node:util";
import { isObject, hasIdentity, isPlainObject, isProxied, eachMember } from "../../members.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor } from "../../tensor.ts";
import { checkHiddenParameters, fieldsOf, isModule, internalsOf, type Named } from "./internals.ts";
import type { AnyModule, Module } from "./module.ts";
import { isParameter } from "./parameter.ts";

const DEEPEST_COLLECTION = 4;
/** Listing members is slow, so a longer array is first searched for any object at all. Most are lists of numbers. */
const LONG_ARRAY = 100;

function mayHoldParts(value: object): boolean {
  if (Array.isArray(value))
    return value.length <= LONG_ARRAY || Array.prototype.some.call(value, hasIdentity);
  return types.isSet(value) || types.isMap(value) || isPlainObject(value);
}

/** The modules and parameters in a field: the value itself, or those in its arrays, Sets, Maps and plain objects. */
function partsIn(name: string, value: unknown, depth = 0): Named<AnyModule | PublicTensor>[] {
  if (isModule(value) || isParameter(value)) return [[name, value]];
  if (!isObject(value) || isProxied(value) || depth === DEEPEST_COLLECTION || !mayHoldParts(value)) return [];
  const found: Named<AnyModule | PublicTensor>[] = [];
  for (const [key, item] of eachMember(value)) {
    if (hasIdentity(item) && !hasIdentity(key))
      found.push(...partsIn(`${name}.${String(key)}`, item, depth + 1));
  }
  return found;
}

interface Parts {
  readonly parameters: Named<PublicTensor>[];
  readonly buffers: Named<PublicTensor>[];
  readonly savedBuffers: Named<PublicTensor>[];
  readonly children: Named<AnyModule>[];
}

/** What is in a module's fields. `loose` names those that are inside a plain collection. */
function contentsOf(module: Module): Parts & { readonly loose: Set<string> } {
  const { buffers, keys } = internalsOf(module);
  const parts: Parts = { parameters: [], buffers: [], savedBuffers: [], children: [] };
  const loose = new Set<string>();
  for (const [field, value] of fieldsOf(module)) {
    const key = keys.get(field) ?? field;
    if (buffers.has(field) && value instanceof Tensor && !isParameter(value)) {
      parts.buffers.push([key, value as PublicTensor]);
      if (buffers.get(field)) parts.savedBuffers.push([key, value as PublicTensor]);
    }
    for (const [name, part] of partsIn(key, value)) {
      if (part !== value) loose.add(name);
      if (isModule(part)) parts.children.push([name, part]);
      else parts.parameters.push([name, part]);
    }
  }
  return { ...parts, loose };
}

/**
 * The parts of a module and of all below it. A plain collection only refers to a part that has a field of its own, as
 * in `all = this.fc.parameters()`, and gives it no second name.
 */
function survey(root: Module): Map<Module, Parts> {
  const contents = new Map<Module, ReturnType<typeof contentsOf>>();
  const [reached, placed] = [new Set<Module>(), new Set<unknown>()];
  let collected = [root];
  const visit = (module: Module): void => {
    const found = contentsOf(module);
    contents.set(module, found);
    for (const [name, parameter] of found.parameters) if (!found.loose.has(name)) placed.add(parameter);
    for (const [name, child] of found.children) {
      if (found.loose.has(name)) collected.push(child);
      else if (!reached.has(child)) {
        reached.add(child);
        placed.add(child);
        visit(child);
      }
    }
  };
  // Collections are opened last, and a module found in one stays there even if something inside points back to it.
  while (collected.length > 0) {
    const fresh = collected.filter((module) => !reached.has(module) && reached.add(module));
    collected = [];
    fresh.forEach(visit);
  }
  return new Map(
    Array.from(contents, ([module, { loose, ...parts }]) => {
      const counts = ([name, part]: Named<unknown>): boolean => !loose.has(name) || !placed.has(part);
      return [
        module,
        { ...parts, parameters: parts.parameters.filter(counts), children: parts.children.filter(counts) },
      ];
    }),
  );
}

/** A module's own parts, under the names that a state dictionary gives them. */
export function partsOf(module: Module): Parts {
  return survey(module).get(module) as Parts;
}

export const joined = (prefix: string, name: string): string => (prefix === "" ? name : `${prefix}.${name}`);

/** The module and all below it, parents first. One that is shared comes once, unless `repeats`; a cycle never does. */
export function walk(
  root: Module,
  prefix = "",
  repeats = false,
): [name: string, module: AnyModule, parts: Parts][] {
  const found: ReturnType<typeof walk> = [];
  const all = survey(root);
  const closed = new Set<Module>();
  const visit = (module: AnyModule, name: string): void => {
    if (closed.has(module)) return;
    closed.add(module);
    const parts = all.get(module) as Parts;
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
  for (const [, owner] of owners) checkHiddenParameters(owner);
  return withoutRepeats(
    owners.flatMap(([owner, , parts]) =>
      parts[role].map(([name, tensor]): Named<PublicTensor> => [joined(owner, name), tensor]),
    ),
  );
}
