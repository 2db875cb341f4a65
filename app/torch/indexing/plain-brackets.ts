// Square brackets on a tensor in JavaScript that Kindling has not compiled, where `x[0]` would be undefined and `x[0] = 5`
// would change no element. A proxy behind the prototype catches them. It slows every small operation, so it is put there only
// where such code runs.
import { registerProxy } from "../members.ts";
import { Storage } from "../storage.ts";
import { Tensor, describe } from "../tensor.ts";
import { readIndex, tensorBehind, writeIndex } from "./brackets.ts";
import { OneBased } from "./one-based.ts";

/** What JavaScript makes of a number, a list of them, a tensor or a slice when it is used as a key. */
const INDEX_AS_TEXT =
  /^(?:-?\d[\d.,-]*|(?:true|false)(?:,\w+)*|null|\[object Object\])$|\n\[torch\.\w+ of size [\dx]+\]$/;

/** Compiled code tries a plain `x[i]` before it calls the library, so where any runs, reading a row must not throw. */
let readsRows = false;

function isIndex(key: string | symbol, receiver: unknown): key is string {
  const isIndexed = receiver instanceof Tensor || receiver instanceof Storage || receiver instanceof OneBased;
  return isIndexed && typeof key === "string" && INDEX_AS_TEXT.test(key);
}

/** With more than one dimension, the key may be all that is left of `x[1, 2]`, which JavaScript reads as `x[2]`. */
function indexOf(key: string, receiver: unknown, takesRows: boolean): number[] {
  const tensor = tensorBehind(receiver);
  if (/^-?[\d.]+$/.test(key) && (tensor.ndim <= 1 || takesRows)) return [Number(key)];
  throw new TypeError(
    `in plain JavaScript, brackets take only one number on a 1-d tensor, and this is ${describe(tensor)}. ` +
      "Write x.get(i, j) and x.set([i, j], value)",
  );
}

const plainBrackets: object = new Proxy(
  {},
  {
    get: (target, key, receiver): unknown =>
      isIndex(key, receiver)
        ? readIndex(receiver, indexOf(key, receiver, readsRows))
        : Reflect.get(target, key, receiver),
    set(target, key, value, receiver) {
      if (!isIndex(key, receiver)) return Reflect.set(target, key, value, receiver);
      writeIndex(receiver, indexOf(key, receiver, false), value);
      return true;
    },
  },
);

export function catchPlainBrackets({ besideCompiledCode }: { besideCompiledCode: boolean }): void {
  readsRows ||= besideCompiledCode;
  registerProxy(plainBrackets);
  for (const { prototype } of [Tensor, Storage, OneBased]) Object.setPrototypeOf(prototype, plainBrackets);
}
