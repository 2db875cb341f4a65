// The plain objects and arrays that containers load as, and are saved from.
import { Timer } from "../torch/classes/timer.ts";
import { filled } from "../torch/elements/copy.ts";
import { fromNested } from "../torch/elements/nested.ts";
import { typeOfArray } from "../torch/elements/typed-arrays.ts";
import { Generator } from "../torch/random/generator.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor, describe } from "../torch/tensor.ts";

export const DEEPEST_NESTING = 1500;

export function checkDepth(depth: number): void {
  if (depth > DEEPEST_NESTING)
    throw new Error(`it is nested deeper than the limit of ${DEEPEST_NESTING} levels`);
}

/** A name from a file is only ever data, even if it is `__proto__` or has a setter. */
export function setMember(target: object, name: string, value: unknown): void {
  Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

/** Stands in for a member that cannot be read, so that it does not block the others. */
export function unread(reason: string): { __unread__: string } {
  return { __unread__: reason };
}

/** The keys and values of a container, or undefined for anything else. */
export function membersOf(value: unknown): [key: unknown, value: unknown][] | undefined {
  if (typeof value !== "object" || value === null || value instanceof Tensor || value instanceof Storage)
    return undefined;
  if (value instanceof Map) return [...(value as Map<unknown, unknown>)];
  if (Array.isArray(value) || value instanceof Set)
    return [...Array.from(value as Iterable<unknown>).entries()];
  // These keep their state where it cannot be listed.
  if (value instanceof Generator || value instanceof Timer) return undefined;
  return Object.prototype.toString.call(value) === "[object Object]" ? Object.entries(value) : undefined;
}

/**
 * Every value that is not a container, under its keys joined with dots. A container that is met again is
 * passed over; or, with `refuseCycles`, listed again unless it is inside itself.
 */
export function leavesOf(root: unknown, refuseCycles = false): [name: string, value: unknown][] {
  const leaves: [string, unknown][] = [];
  const seen = new Set<unknown>();
  const visit = (value: unknown, name: string, depth: number): void => {
    checkDepth(depth);
    if (seen.has(value)) {
      if (refuseCycles) throw new Error(`"${name}" contains itself, which only .t7 and .pt files can hold`);
      return;
    }
    const members = membersOf(value);
    if (!members) return void leaves.push([name, value]);
    seen.add(value);
    members.forEach(([key, member], index) => {
      const label = typeof key === "string" ? key : String(typeof key === "number" ? key : index);
      visit(member, depth === 0 ? label : `${name}.${label}`, depth + 1);
    });
    if (refuseCycles) seen.delete(value);
  };
  visit(root, "", 0);
  return leaves;
}

/** The tensor that a flat format stores for a value, if there is one. */
export function asTensor(value: unknown): Tensor | undefined {
  if (value instanceof Tensor) return value;
  if (value instanceof Storage) return value.elements();
  if (typeof value === "number")
    return filled([], value, Number.isSafeInteger(value) && !Object.is(value, -0) ? "int64" : "float64");
  return typeof value === "boolean" || typeof value === "bigint" || typeOfArray(value)
    ? fromNested(value, null)
    : undefined;
}

/** For formats that hold only tensors under names. A lone tensor gets `loneName`. */
export function namedTensors(root: unknown, loneName: string): Map<string, Tensor> {
  const tensors = new Map<string, Tensor>();
  for (const [path, value] of leavesOf(root, true)) {
    const name = value === root ? loneName : path;
    const tensor = asTensor(value);
    if (!tensor)
      throw new TypeError(
        `this format holds only tensors and numbers, but "${name}" is ${describe(value)}; leave it out, or save as .pt`,
      );
    if (tensors.has(name)) throw new Error(`two members would both be named "${name}"`);
    tensors.set(name, tensor);
  }
  return tensors;
}

/** For formats that hold one array. An object with just one tensor in it will do. */
export function loneTensor(root: unknown): Tensor {
  const leaves = leavesOf(root);
  if (leaves.length === 1 && (leaves[0][1] instanceof Tensor || leaves[0][1] === root)) {
    const tensor = asTensor(leaves[0][1]);
    if (tensor) return tensor;
  }
  const got = membersOf(root)
    ? `${leaves.length} values; pick one, or save as .npz, .safetensors or .pt`
    : describe(root);
  throw new TypeError(`this format holds one tensor, but got ${got}`);
}
