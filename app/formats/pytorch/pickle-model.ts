// What a pickle describes. Nothing here is ever imported, called or constructed. The parts of a description are
// called nodes: these classes, arrays for lists, and plain values, of which a safe integer is an `int`.
import { isUtf8 } from "node:buffer";
import { REFUSED, readWholes } from "../../torch/declaration/parameters.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { numberIfExact } from "../../torch/types/scalar.ts";
import { Source } from "../io/source.ts";

/** A name in a Python module, spelt as its file does. */
export class Global {
  /** The same under each spelling of a module that has been renamed. */
  readonly path: string;

  constructor(
    readonly module: string,
    readonly name: string,
  ) {
    this.path = `${module
      .replace(/^__builtin__$/, "builtins")
      .replace(/^copy_reg$/, "copyreg")
      .replace(/^numpy\._core/, "numpy.core")}.${name}`;
  }
}

export function globalAt(path: string): Global {
  const dot = path.lastIndexOf(".");
  return new Global(path.slice(0, dot), path.slice(dot + 1));
}

export class Tuple extends Array<unknown> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
}

export function tuple(items: readonly unknown[] = []): Tuple {
  const made = new Tuple(items.length);
  for (let index = 0; index < items.length; index++) made[index] = items[index];
  return made;
}

/** A float such as 1.0, which as a bare number would be an `int`. */
export class WholeFloat {
  constructor(readonly value: number) {}
}

/** Shared, since a long list of floats may be all zeros, ones or pixels. */
const SMALL_FLOATS = Array.from({ length: 256 }, (_, value) => new WholeFloat(value));

export function float(value: number): number | WholeFloat {
  if (!Number.isSafeInteger(value)) return value;
  return (Object.is(value, -0) ? undefined : SMALL_FLOATS[value]) ?? new WholeFloat(value);
}

export class Dictionary {
  /** Keys and values in turn. */
  constructor(readonly pairs: unknown[] = []) {}
}

/**
 * "call" runs the callable, which may be any function. "new" asks a class for a bare instance, and so does "new with
 * keywords", whose arguments are a tuple and a dictionary.
 */
export type Making = "call" | "new" | "new with keywords";

/** What Python would get by calling something, and then filling the result in. */
export class Instance extends Dictionary {
  readonly items: unknown[] = [];
  state: unknown;
  /** Set if it was loaded as a number or as text, as a NumPy scalar and a device are. */
  loadedAs: unknown;
  /** The `__attributes__` that it was loaded with, which a value that takes its place is saved with. */
  loadedAttributes: object | undefined;

  constructor(
    readonly callable: unknown,
    readonly args: unknown[],
    readonly making: Making = "call",
  ) {
    super();
  }
}

export const callOf = (path: string, ...args: unknown[]): Instance => new Instance(globalAt(path), args);

/** Stands for something that is kept outside the pickle, as PyTorch's storages are. */
export class Persistent {
  constructor(readonly id: unknown) {}
}

/** Python 2's `str`, which may be text or bytes. */
export class OldString {
  constructor(readonly bytes: Buffer) {}
}

export class Bytes {
  /** Text has a character for each byte, as in protocol 2. A tensor, which is only written, gives its elements. */
  constructor(
    public content: Source | string | Tensor | undefined,
    readonly isBytearray = false,
  ) {}
}

export function bytesIn(node: unknown): Source | undefined {
  if (node instanceof OldString) return Source.ofBuffer(node.bytes);
  const content = node instanceof Bytes ? node.content : undefined;
  if (typeof content === "string") return Source.ofBuffer(Buffer.from(content, "latin1"));
  return content instanceof Source ? content : undefined;
}

/** Python 2's text is UTF-8 where it can be, and otherwise Latin-1, which loses no byte. */
export function textOf(node: unknown): string | undefined {
  if (node instanceof OldString) return node.bytes.toString(isUtf8(node.bytes) ? "utf8" : "latin1");
  return typeof node === "string" ? node : undefined;
}

export const pathOf = (node: unknown): string | undefined => (node instanceof Global ? node.path : undefined);

/** The path of what an instance calls, and "" for any other node. */
export const calleeOf = (node: unknown): string => (node instanceof Instance && pathOf(node.callable)) || "";

export const listOf = (node: unknown): unknown[] => (Array.isArray(node) ? node : []);

export const isPlainDictionary = (node: unknown): node is Dictionary =>
  node instanceof Dictionary && !(node instanceof Instance);

/** The number or text that a node loads as. Any node that loads as an object is given back. */
export function plainValueOf(node: unknown): unknown {
  if (node instanceof WholeFloat) return node.value;
  if (typeof node === "bigint") return numberIfExact(node);
  if (node instanceof Instance) return node.loadedAs === undefined ? node : node.loadedAs;
  return pathOf(node) ?? textOf(node) ?? node;
}

/** A shape or strides, as a tuple or a `torch.Size`. */
export function sizesIn(node: unknown): Sizes {
  const list = node instanceof Instance && calleeOf(node) === "torch.Size" ? node.args[0] : node;
  const sizes = Array.isArray(list) ? readWholes(list.map(plainValueOf)) : REFUSED;
  if (sizes === REFUSED) throw new Error("a tensor in it has no valid shape or strides");
  return sizes;
}
