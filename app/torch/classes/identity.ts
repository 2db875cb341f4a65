// What makes an object itself, whatever it holds.
import { Storage } from "../storage.ts";
import { describe } from "../tensor.ts";

const pointers = new WeakMap<object, number>();
const sideTables = new WeakMap<object, object>();
let lastPointer = 0;

/** `x.storage()` makes a new object each time, so a storage is known by its memory. */
function keyOf(caller: string, value: unknown): object {
  if (value instanceof Storage) return value.memory;
  if ((typeof value === "object" && value !== null) || typeof value === "function") return value;
  throw new TypeError(`${caller}: expected an object, but got ${describe(value)}`);
}

/**
 * A number that is stable and unique for an object. Tensors that share a storage get the same one for that
 * storage.
 * @example const x = torch.zeros(2); torch.pointer(x.storage()) === torch.pointer(x[1:].storage()) // true
 */
export function pointer(object: object): number {
  // Storages take the odd numbers, by the id that is the same on every thread.
  if (object instanceof Storage) return 2 * object.memory.publish() + 1;
  const key = keyOf("pointer", object);
  if (!pointers.has(key)) pointers.set(key, (lastPointer += 2));
  return pointers.get(key) as number;
}

/**
 * Whether two values are the same object. To compare contents, use `equal`.
 * @example const x = torch.zeros(2); [torch.isEqual(x, x), torch.isEqual(x, x.clone())] // [true, false]
 */
export function isEqual(a: unknown, b: unknown): boolean {
  return a instanceof Storage && b instanceof Storage ? a.memory.isSameAs(b.memory) : a === b;
}

/**
 * An object's side table, which starts empty.
 * @example const x = torch.zeros(2); torch.getEnv(x).unit = "m"; torch.getEnv(x).unit // "m"
 */
export function getEnv(object: object): Record<string, unknown> {
  const key = keyOf("getEnv", object);
  if (!sideTables.has(key)) sideTables.set(key, {});
  return sideTables.get(key) as Record<string, unknown>;
}

/**
 * Replaces an object's side table.
 * @example const x = torch.zeros(2); torch.setEnv(x, { unit: "m" }); torch.getEnv(x).unit // "m"
 */
export function setEnv(object: object, table: object): void {
  if (typeof table !== "object" || table === null)
    throw new TypeError(`setEnv: expected a table, but got ${describe(table)}`);
  sideTables.set(keyOf("setEnv", object), table);
}
