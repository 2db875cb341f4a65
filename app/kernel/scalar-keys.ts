// Lets a 0-d tensor count as its number where JavaScript would only see an object: in `switch`, in `Number.isNaN` and
// its kind, and as what an array, a Map or a Set is searched for.
import { types } from "node:util";
import type { Helpers } from "../language/helpers.ts";
import { onlyElement } from "../torch/elements/read.ts";
import { isPublicShape, isSameShape } from "../torch/layout/public-shape.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { isParameter } from "../torch/nn/modules/parameter.ts";
import { Tensor, describe } from "../torch/tensor.ts";

type Keyed = Map<unknown, unknown> | Set<unknown>;

function isScalarTensor(value: unknown): value is PublicTensor {
  return value instanceof Tensor && value.ndim === 0;
}

function scalarOf(value: unknown, test?: string): unknown {
  if (typeof value !== "object" || !(value instanceof Tensor)) return value;
  if (value.ndim === 0) return onlyElement(value);
  if (test !== "isNaN" && test !== "isFinite") return value;
  const instead = test === "isNaN" ? "x.isnan().any()" : "x.isfinite().all()";
  throw new TypeError(`Number.${test} takes one number, but got ${describe(value)}; write ${instead}`);
}

/** Whether `held`, which a collection has, stands for the same number as `sought`, which is another value. */
function matches(method: string, held: unknown, sought: unknown): boolean {
  const [first, second] = [scalarOf(held), scalarOf(sought)];
  if (first !== second && (method.endsWith("ndexOf") || !Object.is(first, second))) return false;
  if (!isScalarTensor(held) || !isScalarTensor(sought)) return true;
  // Nobody looks for a weight by its value.
  if ([held, sought].some((tensor) => (tensor.isLeaf && tensor.requiresGrad) || isParameter(tensor)))
    return false;
  throw new TypeError(
    `${method}: the collection holds another 0-d tensor with the same value, so it is unclear whether the two are one key. ` +
      "Use x.item() to go by the value, or torch.pointer(x) to go by the tensor",
  );
}

function itemFor(items: readonly unknown[], method: string, key: unknown): unknown {
  const find = method === "lastIndexOf" ? Array.prototype.findLast : Array.prototype.find;
  if (isPublicShape(key)) return find.call(items, (item) => isSameShape(item, key)) ?? key;
  // An array that starts and ends with plain values is not searched for tensors, since that is far slower.
  const mayHoldTensors = typeof items[0] === "object" || typeof items[items.length - 1] === "object";
  if (!mayHoldTensors || (typeof key !== "number" && !isScalarTensor(key))) return scalarOf(key);
  if (typeof key === "object" && Array.prototype.includes.call(items, key)) return key;
  return find.call(items, (item) => matches(method, item, key)) ?? key;
}

/** For each Map and Set that has been given 0-d tensors as keys, those by their values then. */
const tensorKeys = new WeakMap<Keyed, Map<unknown, PublicTensor>>();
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
  const known = tensorKeys.get(collection) ?? new Map<unknown, PublicTensor>();
  tensorKeys.set(collection, known.set(onlyElement(key), key));
}

function isKeyed(value: unknown): value is Keyed {
  return types.isMap(value) || types.isSet(value);
}

function search(collection: unknown, method: string, key: unknown): unknown {
  if (method === "includes" || method.endsWith("ndexOf")) {
    if (Array.isArray(collection)) return itemFor(collection, method, key);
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
      if (!(key instanceof Tensor)) break;
      const held = isScalarTensor(key) && tensorKeys.get(collection)?.get(onlyElement(key));
      if (held) matches(types.isMap(collection) ? "Map" : "Set", held, key);
      noteKey(collection, key);
    }
    return collection;
  },
} satisfies Partial<Helpers>;
