// The plain objects and arrays that containers load as, and are saved from.
import { FILES } from "../protocol/folder-files.ts";
import { Timer } from "../torch/classes/timer.ts";
import { asContiguous } from "../torch/elements/copy.ts";
import { fromNested } from "../torch/elements/nested.ts";
import { typeOfArray } from "../torch/elements/typed-arrays.ts";
import type { Sizes } from "../torch/layout/shape.ts";
import { isObject, ownValue, isContainer, eachMember, GETTER, type Member } from "../torch/members.ts";
import { Generator } from "../torch/random/generator.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor, describe } from "../torch/tensor.ts";
import { withCleanup } from "./io/cleanup.ts";
import { warn, listed } from "./io/progress.ts";
import type { Source } from "./io/source.ts";
import { notesOf, withNotes } from "./provenance.ts";

const DEEPEST_NESTING = 1500;

export function checkDepth(depth: number): void {
  if (depth > DEEPEST_NESTING)
    throw new Error(`it is nested deeper than the limit of ${DEEPEST_NESTING} levels`);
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
  /** For what has no shape here, but may be an array: a link into another file, or an animation's frame. */
  readonly isArray?: boolean;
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

/** A tensor's elements in row-major order, as a uint8 vector. It is a copy only if they do not lie in that order. */
export function asBytes(tensor: Tensor): Tensor {
  const { memory, offset } = asContiguous(tensor);
  const width = tensor.elementSize();
  return new Tensor(memory, "uint8", offset * width, [tensor.numel() * width], [1]);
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
    alike.push(`"${name}"`);
    names.set(leaf.__unread__, alike);
  }
  for (const [reason, alike] of names)
    warn(`${listed(alike, 1)} ${alike.length > 1 ? "were" : "was"} not read, because ${reason}`);
}

/** Whether it is an object whose members are all that it holds, so that a file can store it as those. */
export function isRecord(value: unknown): value is object {
  if (!isObject(value) || !isContainer(value)) return false;
  if (value instanceof Generator || value instanceof Timer || value instanceof Unread) return false;
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** During a save, what each object's getters have given. */
let getterValues: Map<object, Map<PropertyKey, unknown>> | undefined;

/** A writer walks a value several times, and must meet the same tensors each time, so a getter runs once in `save`. */
export function readingGettersOnce<Result>(save: () => Result): Result {
  const outer = getterValues;
  getterValues = new Map();
  return withCleanup(() => (getterValues = outer), save);
}

function readProperty(object: object, key: PropertyKey): unknown {
  // Asking about each item of an array would take far longer than reading it.
  if (!getterValues || typeof key === "number" || ownValue(object, key) !== GETTER)
    return Reflect.get(object, key);
  const known = getterValues.get(object) ?? new Map<PropertyKey, unknown>();
  getterValues.set(object, known);
  if (!known.has(key)) known.set(key, Reflect.get(object, key));
  return known.get(key);
}

/** The members of a value that a file stores as a container, with getters run. Undefined for any other value. */
export function membersOf(value: unknown): Member[] | undefined {
  const isStored = Array.isArray(value) || value instanceof Map || value instanceof Set || isRecord(value);
  return isStored ? [...eachMember(value, readProperty)] : undefined;
}

/** Where a safetensors file's text is, and where the attributes of a group, an object or a tensor are. */
export const METADATA = "__metadata__";
export const ATTRIBUTES = "__attributes__";

/** Gives a value a property that is not enumerable, and so is not taken for one of its members. */
export function withHidden<Owner extends object>(owner: Owner, name: string, value: unknown): Owner {
  return Object.defineProperty(withNotes(owner), name, { value, writable: true, configurable: true });
}

/** A value's metadata and attributes, where it has any. A shallow copy has those of its source. */
export function hiddenOf(owner: unknown): [key: string, value: unknown][] {
  if (!isObject(owner)) return [];
  return [METADATA, ATTRIBUTES].flatMap((key): [string, unknown][] => {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    const value: unknown = property
      ? property.enumerable
        ? undefined
        : property.value
      : notesOf(owner)?.hidden?.[key];
    return value == null || membersOf(value)?.length === 0 ? [] : [[key, value]];
  });
}

export function filesOf(owner: unknown): [key: string, value: unknown][] {
  const property = isObject(owner) ? Object.getOwnPropertyDescriptor(owner, FILES) : undefined;
  return property && !property.enumerable && membersOf(property.value)?.length
    ? [[FILES, property.value]]
    : [];
}

const MOST_NAMES = 20e6;

export function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "number");
}

export function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "string");
}

/**
 * Under which of its names a container that has several is listed:
 * - "first": under the first alone.
 * - "simple": under each, unless it holds such a container itself, which would multiply the names.
 * - "acyclic": under each, unless it leads into a cycle.
 */
type Repeats = "first" | "simple" | "acyclic";

/** From a container to one of its members, or from any value to its metadata or attributes. */
export interface PathSegment {
  readonly container: unknown;
  readonly key: unknown;
  readonly index: number;
  readonly isHidden: boolean;
}

/**
 * Whether the segments lead to a module's version in a state_dict's `_metadata`. Those are PyTorch's own notes, which
 * mean nothing in another format.
 */
export function isModuleVersion(segments: readonly PathSegment[]): boolean {
  return (
    segments.at(-1)?.key === "version" && segments.at(-3)?.key === "_metadata" && !!segments.at(-4)?.isHidden
  );
}

/** `name` is the keys joined with dots. `segments` leads to the value from the root, and changes after the call. */
type Meet = (name: string, value: unknown, segments: readonly PathSegment[]) => void;

interface Visitor {
  readonly repeats: Repeats;
  /** Whether metadata and attributes are met too, and unless it is "saved", a folder's other files. */
  readonly withHidden?: true | "saved";
  /** Whether names such as "7" come where their file has them, and not first. */
  readonly inFileOrder?: boolean;
  /** Which containers are met as one value. By default, a list of numbers. */
  readonly isWhole?: (value: unknown, name: string) => boolean;
  readonly onLeaf: Meet;
  /** Before its members. */
  readonly onContainer?: Meet;
  /** For a container that is not listed again under this name. */
  readonly onRepeat?: Meet;
}

/** Members that have been added since the file was read come last. */
function inFileOrder(container: unknown, members: Member[]): Member[] {
  const order = notesOf(container)?.order;
  if (!order) return members;
  const places = new Map<unknown, number>(order.map((name, place) => [name, place]));
  return members.toSorted(([a], [b]) => (places.get(a) ?? order.length) - (places.get(b) ?? order.length));
}

/** Meets every value, depth first. */
export function visitMembers(root: unknown, visitor: Visitor): void {
  const { repeats, isWhole = isNumbers } = visitor;
  const segments: PathSegment[] = [];
  const [seen, closed] = [new Set<unknown>(), new Set<unknown>()];
  let [names, repeated, refused] = [0, 0, 0];
  const visitEach = (
    container: unknown,
    members: [unknown, unknown][],
    name: string,
    isHidden: boolean,
  ): void => {
    for (const [index, [key, member]] of members.entries()) {
      const label = typeof key === "string" ? key : String(typeof key === "number" ? key : index);
      segments.push({ container, key, index, isHidden });
      visit(member, segments.length === 1 ? label : `${name}.${label}`);
      segments.pop();
    }
  };
  const visit = (value: unknown, name: string): void => {
    checkDepth(segments.length);
    if (++names > MOST_NAMES) throw new Error("it has more than the limit of 20 million members");
    if (closed.has(value)) {
      repeated++;
      refused++;
      return visitor.onRepeat?.(name, value, segments);
    }
    const members = isWhole(value, name) ? undefined : membersOf(value);
    const hidden = visitor.withHidden ? hiddenOf(value) : [];
    if (visitor.withHidden === true) hidden.push(...filesOf(value));
    if (!members) {
      visitor.onLeaf(name, value, segments);
      return visitEach(value, hidden, name, true);
    }
    const isNew = !seen.has(value);
    if (!isNew) repeated++;
    const [repeatedBefore, refusedBefore] = [repeated, refused];
    seen.add(value);
    closed.add(value);
    visitor.onContainer?.(name, value, segments);
    visitEach(value, visitor.inFileOrder ? inFileOrder(value, members) : members, name, false);
    visitEach(value, hidden, name, true);
    const mayRepeat =
      repeats === "simple"
        ? !isNew || repeated === repeatedBefore
        : repeats !== "first" && refused === refusedBefore;
    if (mayRepeat) closed.delete(value);
  };
  visit(root, "");
}

/** Every value that is not a container, under its keys joined with dots. A list of numbers is one value. */
export function leavesOf(root: unknown, repeats: Repeats = "simple"): [name: string, value: unknown][] {
  const leaves: [string, unknown][] = [];
  visitMembers(root, { repeats, onLeaf: (name, value) => leaves.push([name, value]) });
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
  if (typeof value === "bigint") {
    if (value === BigInt.asIntN(64, value)) return fromNested(value, "int64");
    return value === BigInt.asUintN(64, value) ? fromNested(value, "uint64") : undefined;
  }
  return typeof value === "boolean" || typeOfArray(value) ? fromNested(value, null) : undefined;
}

export class SeveralValuesError extends TypeError {}

/** For formats that hold one array. An object with just one tensor in it will do. */
export function loneTensor(root: unknown): Tensor {
  const leaves = leavesOf(root);
  if (leaves.length === 1 && (leaves[0][1] instanceof Tensor || leaves[0][1] === root)) {
    const tensor = asTensor(leaves[0][1]);
    if (tensor) return tensor;
  }
  if (Array.isArray(root) && leaves.every(([, leaf]) => isNumbers(leaf))) return fromNested(root, "float64");
  const refusal = "this format holds one tensor, but got";
  if (!membersOf(root)) throw new TypeError(`${refusal} ${describe(root)}`);
  throw new SeveralValuesError(
    `${refusal} ${leaves.length} values; pick one, or save as .npz, .safetensors or .pt`,
  );
}
