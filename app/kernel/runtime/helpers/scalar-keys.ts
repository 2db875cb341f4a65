// Lets a 0-d tensor count as its number where JavaScript would only see an object: in `switch`, in `Number.isNaN` and
// its kind, and as what an array, a Map or a Set is searched for.
import { types } from "node:util";
import type { Helpers } from "../../../language/helpers.ts";
import { onlyElement } from "../../../torch/elements/read.ts";
import { isPublicShape, isSameShape } from "../../../torch/layout/public-shape.ts";
import { isParameter } from "../../../torch/nn/modules/parameter.ts";
import { describe, isOwnTensor, type Tensor } from "../../../torch/tensor.ts";

type Keyed = Map<unknown, unknown> | Set<unknown>;

function isScalarTensor(value: unknown): value is Tensor {
  return isOwnTensor(value) && value.ndim === 0;
}

function scalarOf(value: unknown, test?: string): unknown {
  if (!isOwnTensor(value)) return value;
  if (value.ndim === 0) return onlyElement(value);
  if (test !== "isNaN" && test !== "isFinite") return value;
  const instead = test === "isNaN" ? "x.isnan().any()" : "x.isfinite().all()";
  throw new TypeError(`Number.${test} takes one number, but got ${describe(value)}; write ${instead}`);
}

/** Whether `held`, which a collection has, stands for the same number as `sought`, which is another value. */
function matches(method: string, held: unknown, sought: unknown): boolean {
  const [first, second] = [scalarOf(held), scalarOf(sought)];
  const findsNaN = method !== "indexOf" && method !== "lastIndexOf";
  if (first !== second && !(findsNaN && Object.is(first, second))) return false;
  if (!isScalarTensor(held) || !isScalarTensor(sought)) return true;
  // A parameter or a member of a checkpoint is looked up by its identity, and never by its value.
  if ([held, sought].some((tensor) => !tensor.memory.isResult || isParameter(tensor))) return false;
  throw new TypeError(
    `${method}: the collection holds another 0-d tensor with the same value, so it is unclear whether the two are one key. ` +
      "Use x.item() to go by the value, or torch.pointer(x) to go by the tensor",
  );
}

function itemFor(items: readonly unknown[], method: string, key: unknown): unknown {
  const isShape = isPublicShape(key);
  if (!isShape && typeof key !== "number" && !isScalarTensor(key)) return key;
  if (!isShape && typeof key === "object" && Array.prototype.includes.call(items, key)) return key;
  const [value, step] = [scalarOf(key), method === "lastIndexOf" ? -1 : 1];
  for (let place = step > 0 ? 0 : items.length - 1; place >= 0 && place < items.length; place += step) {
    const item = items[place];
    if (item === value) break;
    if (typeof item === "object" && (isShape ? isSameShape(item, key) : matches(method, item, key)))
      return item;
  }
  return value;
}

/** For each Map and Set that has been given 0-d tensors as keys, those tensors by the value that each had when it went in. */
const tensorKeys = new WeakMap<Keyed, Map<unknown, Tensor>>();
let hasTensorKeys = false;

function entryFor(collection: Keyed, method: string, key: unknown): unknown {
  const has = (types.isMap(collection) ? Map : Set).prototype.has.bind(collection);
  if (has(key)) return key;
  const value = scalarOf(key);
  if (has(value)) return value;
  const held = tensorKeys.get(collection)?.get(value);
  if (held && has(held) && matches(method, held, key)) return held;
  if (method === "set" || method === "add") noteKey(collection, key);
  return key;
}

function noteKey(collection: Keyed, key: unknown): void {
  if (!isScalarTensor(key)) return;
  hasTensorKeys = true;
  const known = tensorKeys.get(collection) ?? new Map<unknown, Tensor>();
  tensorKeys.set(collection, known.set(onlyElement(key), key));
}

function isKeyed(value: unknown): value is Keyed {
  return types.isMap(value) || types.isSet(value);
}

function search(collection: unknown, method: string, key: unknown): unknown {
  if (isOwnTensor(collection)) return key;
  if (method === "includes" || method === "indexOf" || method === "lastIndexOf") {
    if (Array.isArray(collection) && !types.isProxy(collection)) return itemFor(collection, method, key);
    return types.isTypedArray(collection) ? scalarOf(key) : key;
  }
  const isInDoubt = isScalarTensor(key) || (typeof key === "number" && tensorKeys.has(collection as Keyed));
  return isInDoubt && isKeyed(collection) ? entryFor(collection, method, key) : key;
}

export const scalarKeyHelpers = {
  scalarOf,
  // Short, so that V8 puts it inline and a lookup by a plain key costs no more.
  keyFor: (collection, method, key) =>
    typeof key === "object" || (typeof key === "number" && (hasTensorKeys || Array.isArray(collection)))
      ? search(collection, method, key)
      : key,
  noteKeys(collection) {
    if (!isKeyed(collection)) return collection;
    const keys = (types.isMap(collection) ? Map : Set).prototype.keys.call(collection);
    for (const key of keys) {
      if (!isScalarTensor(key)) continue;
      const held = tensorKeys.get(collection)?.get(onlyElement(key));
      if (held) matches(types.isMap(collection) ? "Map" : "Set", held, key);
      noteKey(collection, key);
      if (types.isSet(collection) && Set.prototype.has.call(collection, onlyElement(key)))
        collection.delete(key);
    }
    return collection;
  },
} satisfies Partial<Helpers>;
