// Members as a tree lists them: a page at a time, and by the keys of a variable's path. None of the user's code runs.
import { types } from "node:util";
import { watchOf } from "../../../display/gradient-watch.ts";
import type { DescribedValue } from "../../../protocol/kernel.ts";
import { isLiteral } from "../../../protocol/plain-text.ts";
import { GRADIENT, type PathKey, passesFilter } from "../../../protocol/variable-path.ts";
import { elementCount } from "../../../protocol/view-geometry.ts";
import {
  type Member,
  eachMember,
  isContainer,
  isProxied,
  namedResults,
  namesOf,
  ownValue,
  sizeOf,
} from "../../../torch/members.ts";
import { fieldsOf, internalsOf, isModule } from "../../../torch/nn/modules/internals.ts";
import type { Module } from "../../../torch/nn/modules/module.ts";
import { tensorsOf } from "../../../torch/nn/modules/parts.ts";
import { Tensor } from "../../../torch/tensor.ts";
import { type Freshness, rememberedKeys } from "./remembered-keys.ts";

export interface MemberPage {
  readonly members: readonly Member<PathKey>[];
  readonly total: number;
}

export function isPlainTensor(value: unknown): value is Tensor {
  return !isProxied(value) && value instanceof Tensor;
}

/** A built-in layer's settings are left out, since its own line shows them. */
function listedFields(module: Module): Member<string>[] {
  const { keys, buffers } = internalsOf(module);
  const isSetting = (name: string, value: unknown): boolean =>
    keys.has(name) &&
    (value === null ||
      Array.isArray(value) ||
      (typeof value !== "object" && !isModule(value) && !buffers.has(name)));
  return fieldsOf(module).filter(([name, value]) => !isSetting(name, value));
}

export function moduleFacts(value: unknown): Pick<DescribedValue, "module"> {
  if (!isModule(value)) return {};
  const parameters = tensorsOf(value, "parameters").reduce(
    (sum, [, { sizes }]) => sum + elementCount(sizes),
    0,
  );
  return { module: { parameters, settings: internalsOf(value).describe?.() ?? "" } };
}

export function hasMembers(value: unknown): value is object {
  if (isProxied(value) || !isContainer(value)) return false;
  return isModule(value) ? listedFields(value).length > 0 : sizeOf(value) !== 0;
}

/** Some members of a Map or a Set. A path names one by its key if that can be written, and otherwise by its place. */
function entriesOf(collection: object, count: number, start = 0): Member<PathKey>[] {
  const taken: Member<PathKey>[] = [];
  let place = 0;
  for (const [key, value] of eachMember(collection)) {
    if (place >= start) taken.push([types.isMap(collection) && isLiteral(key) ? { key } : { place }, value]);
    if (++place >= start + count) break;
  }
  return taken;
}

export function memberAt(value: unknown, key: PathKey): unknown {
  if (key === GRADIENT && isPlainTensor(value)) return watchOf(value)?.latest;
  if (!hasMembers(value)) return undefined;
  if (isModule(value)) return fieldsOf(value).find(([name]) => name === key)?.[1];
  if (typeof key !== "object") {
    const result = namedResults(value)?.find(([name]) => name === key);
    return result ? result[1] : ownValue(value, key);
  }
  if ("key" in key) return types.isMap(value) ? Map.prototype.get.call(value, key.key) : undefined;
  return types.isMap(value) || types.isSet(value) ? entriesOf(value, 1, key.place)[0]?.[1] : undefined;
}

function listItems(array: object, length: number, count: number, filter: string): MemberPage {
  const results = namedResults(array);
  if (results) return { members: results, total: length };
  const start = /^\d+$/.test(filter) && Number(filter) < length ? Number(filter) : 0;
  const indices = Array.from({ length: Math.min(count, length - start) }, (_, place) => start + place);
  return { members: indices.map((index) => [index, ownValue(array, index)]), total: length - start };
}

function keysOf(value: object): PathKey[] {
  if (!types.isMap(value)) return namesOf(value);
  return [...Map.prototype.keys.call(value)].filter(isLiteral).map((key) => ({ key }));
}

/** The first `count` members that pass the filter, which applies only to names. */
export function listMembers(value: object, count: number, filter: string, freshness: Freshness): MemberPage {
  if (isModule(value)) {
    const fields = listedFields(value).filter(([name]) => passesFilter(name, filter));
    return { members: fields.slice(0, count), total: fields.length };
  }
  const size = sizeOf(value);
  if (types.isSet(value) || (types.isMap(value) && filter === ""))
    return { members: entriesOf(value, count), total: size! };
  if (size !== undefined && !types.isMap(value)) return listItems(value, size, count, filter);
  const keys = rememberedKeys(value, filter, freshness, () =>
    filter === "" ? keysOf(value) : keysOf(value).filter((key) => passesFilter(key, filter)),
  );
  return { members: keys.slice(0, count).map((key) => [key, memberAt(value, key)]), total: keys.length };
}
