// The plain objects and arrays that containers load as, and are saved from.
import { Timer } from "../torch/classes/timer.ts";
import { fromNested } from "../torch/elements/nested.ts";
import { typeOfArray } from "../torch/elements/typed-arrays.ts";
import type { Sizes } from "../torch/layout/shape.ts";
import { Generator } from "../torch/random/generator.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor, describe } from "../torch/tensor.ts";
import { warn } from "./io/progress.ts";
import type { Source } from "./io/source.ts";

export const DEEPEST_NESTING = 1500;

export function checkDepth(depth: number): void {
  if (depth > DEEPEST_NESTING)
    throw new Error(`it is nested deeper than the limit of ${DEEPEST_NESTING} levels`);
}

/** A name from a file is only ever data, even if it is `__proto__` or has a setter. */
export function setMember(target: object, name: string, value: unknown): void {
  Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

/**
 * An unread member as its file holds it, by which it is compared, converted and saved again. Two members are the
 * same if all three parts are, so `type` must say whatever else gives the bytes their meaning.
 */
export interface StoredForm {
  /**
   * PyTorch's name for the element type where it has one ("float8_e8m0fnu"), and otherwise the format's own
   * description: "<M8[ns]", or `a link to "/a" in "b.h5"`.
   */
  readonly type: string;
  /** Only for an array. */
  readonly shape?: Sizes;
  /**
   * Its elements, in row-major order, are the member's bytes, so it may be a strided view of any type of the right
   * width. Absent where `type` is all that the file holds, as for a link.
   */
  readonly bytes?: Tensor;
}

/** Stands in for a member that cannot be read, so that it does not block the others. */
export class Unread {
  readonly #stored: StoredForm | undefined;

  constructor(
    readonly __unread__: string,
    stored?: StoredForm,
  ) {
    this.#stored = stored;
  }

  get stored(): StoredForm | undefined {
    return this.#stored;
  }
}

/**
 * `details` become properties for the user to see. Give `stored` whenever the bytes can be had: without it, `diff`
 * reports that the member could not be compared, and no format can save it.
 *
 *     unread("it holds dates", {}, { type: "<M8[ns]", shape, bytes: bytesOf(data.part(start, length, name)) })
 *
 * For a part of the file that is no member at all, see extras.ts.
 */
export function unread(reason: string, details?: object, stored?: StoredForm): Unread {
  return Object.assign(new Unread(reason, stored), details);
}

/** A uint8 tensor that outlasts the open file. A large file's bytes are mapped, and read only when they are used. */
export function bytesOf(source: Source): Tensor {
  return source.readTensor(0, [source.size], "uint8", "its bytes");
}

export function warnOfUnread(root: unknown): void {
  const names = new Map<string, string[]>();
  for (const [name, leaf] of leavesOf(root, "first")) {
    if (!(leaf instanceof Unread)) continue;
    const alike = names.get(leaf.__unread__) ?? [];
    alike.push(name);
    names.set(leaf.__unread__, alike);
  }
  for (const [reason, [first, ...others]] of names) {
    warn(
      `"${first}"${others.length > 0 ? ` and ${others.length} more were` : " was"} not read, because ${reason}`,
    );
  }
}

/** What a format that holds anything saves for a value. */
export function savedAs(value: unknown, name: string): unknown {
  if (!(value instanceof Unread)) return value;
  warn(`"${name}" is saved as null, because it was never read`);
  return null;
}

/** The keys and values of a container, or undefined for anything else. */
export function membersOf(value: unknown): [key: unknown, value: unknown][] | undefined {
  if (typeof value !== "object" || value === null || value instanceof Tensor || value instanceof Storage)
    return undefined;
  if (value instanceof Map) return [...(value as Map<unknown, unknown>)];
  if (Array.isArray(value) || value instanceof Set)
    return [...Array.from(value as Iterable<unknown>).entries()];
  // These are values, whatever fields they show.
  if (value instanceof Generator || value instanceof Timer || value instanceof Unread) return undefined;
  return Object.prototype.toString.call(value) === "[object Object]" ? Object.entries(value) : undefined;
}

const MOST_NAMES = 20e6;

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "number");
}

/**
 * What to do with a container that has several names: list it under the first; under each, unless that would
 * multiply because it holds such a container itself; or under each always, which makes a cycle an error.
 */
type Repeats = "first" | "simple" | "all";

/** From a container to one of its members. */
export interface Step {
  readonly container: unknown;
  readonly key: unknown;
  readonly index: number;
}

/**
 * Meets every value that is not a container, under its keys joined with dots. A list of numbers is one value.
 * `steps` leads to the value from the root, and changes once `onLeaf` has returned.
 */
export function visitLeaves(
  root: unknown,
  repeats: Repeats,
  onLeaf: (name: string, value: unknown, steps: readonly Step[]) => void,
): void {
  const steps: Step[] = [];
  const [seen, closed] = [new Set<unknown>(), new Set<unknown>()];
  let names = 0;
  /** Tells whether the value was met for the first time, and so was every container in it. */
  const visit = (value: unknown, name: string, depth: number): boolean => {
    checkDepth(depth);
    if (++names > MOST_NAMES) throw new Error("it has more than the limit of 20 million members");
    if (closed.has(value)) {
      if (repeats === "all")
        throw new Error(`"${name}" contains itself, which only .t7 and .pt files can hold`);
      return false;
    }
    const members = isNumbers(value) ? undefined : membersOf(value);
    if (!members) {
      onLeaf(name, value, steps);
      return true;
    }
    const isNew = !seen.has(value);
    seen.add(value);
    closed.add(value);
    let isTree = true;
    for (const [index, [key, member]] of members.entries()) {
      const label = typeof key === "string" ? key : String(typeof key === "number" ? key : index);
      steps.push({ container: value, key, index });
      isTree = visit(member, depth === 0 ? label : `${name}.${label}`, depth + 1) && isTree;
      steps.pop();
    }
    if (repeats === "all" || (repeats === "simple" && (isTree || !isNew))) closed.delete(value);
    return isNew && isTree;
  };
  visit(root, "", 0);
}

export function leavesOf(root: unknown, repeats: Repeats = "simple"): [name: string, value: unknown][] {
  const leaves: [string, unknown][] = [];
  visitLeaves(root, repeats, (name, value) => leaves.push([name, value]));
  return leaves;
}

/** The tensor that a flat format stores for a value, if there is one. */
export function asTensor(value: unknown): Tensor | undefined {
  if (value instanceof Tensor) return value;
  if (value instanceof Storage) return value.elements();
  if (typeof value === "number" || isNumbers(value)) {
    const isWhole = [value].flat().every((item) => Number.isSafeInteger(item) && !Object.is(item, -0));
    return fromNested(value, isWhole ? "int64" : "float64");
  }
  return typeof value === "boolean" || typeof value === "bigint" || typeOfArray(value)
    ? fromNested(value, null)
    : undefined;
}

/** For formats that hold only tensors under names. A lone tensor gets `loneName`. */
export function namedTensors(root: unknown, loneName: string): Map<string, Tensor> {
  const tensors = new Map<string, Tensor>();
  for (const [path, value] of leavesOf(root, "all")) {
    const name = value === root ? loneName : path;
    const tensor = asTensor(value);
    if (!tensor)
      throw new TypeError(
        `this format holds only tensors and numbers, but "${name}" ${value instanceof Unread ? "was never read" : `is ${describe(value)}`}; leave it out, or save as .pt`,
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
  if (Array.isArray(root) && leaves.every(([, leaf]) => isNumbers(leaf))) return fromNested(root, "float64");
  const got = membersOf(root)
    ? `${leaves.length} values; pick one, or save as .npz, .safetensors or .pt`
    : describe(root);
  throw new TypeError(`this format holds one tensor, but got ${got}`);
}
