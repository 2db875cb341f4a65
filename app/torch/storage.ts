import { inspect, type InspectOptions } from "node:util";
import { ELEMENT_BYTES, type DType } from "../protocol/dtype.ts";
import { naming } from "./declaration/naming.ts";
import { fillWith, transferInto } from "./elements/copy.ts";
import { print, printInline } from "./elements/printing.ts";
import { elementAt, toList, type Element } from "./elements/read.ts";
import { fromArray, toArray } from "./elements/typed-arrays.ts";
import { checkSizes, resolveIndex, type Sizes, contiguousStrides, shapeText } from "./layout/shape.ts";
import { extentOf } from "./layout/strides.ts";
import type { Memory } from "./native/memory.ts";
import { NOT_CLONEABLE, Tensor, describe, plain, viewOf } from "./tensor.ts";
import { classNameOf } from "./types/class-names.ts";
import { isScalar } from "./types/scalar.ts";

/** A view that a user has described, over a storage's `elements`. It is checked against their bounds. */
export function boundedView(elements: Tensor, offset: number, sizes: Sizes, given: Sizes | null): Tensor {
  checkSizes(sizes);
  const strides = given ?? contiguousStrides(sizes);
  if (strides.length !== sizes.length || ![offset, ...strides].every(Number.isSafeInteger)) {
    throw new RangeError(
      `expected an offset, and a stride for each size in ${shapeText(sizes)}, but got ${describe([offset, ...strides])}`,
    );
  }
  const [lowest, highest] = sizes.includes(0) ? [offset, -1] : extentOf(offset, sizes, strides);
  if (lowest < 0 || highest >= elements.numel()) {
    throw new RangeError(
      `shape ${shapeText(sizes)}, strides ${shapeText(strides)} and offset ${offset} reach position ` +
        `${lowest < 0 ? lowest : highest}, which is out of bounds for a storage of ${elements.numel()} elements`,
    );
  }
  return viewOf(elements, [...sizes], [...strides], elements.offset + offset);
}

const IDENTITY = Symbol("identity");

type Value = number | bigint | boolean;

/** The flat run of elements that tensors are views of. */
export class Storage {
  readonly #memory: Memory;
  /** @internal With private fields alone, any two storages would pass for deeply equal. */
  readonly [IDENTITY]: Memory;
  /** @internal */
  readonly __tensor__ = NOT_CLONEABLE;
  readonly #dtype: DType;
  /** Set when this is a window on a part of another storage. */
  readonly #window: Tensor | undefined;

  /** @internal */
  constructor(memory: Memory, dtype: DType, window?: Tensor) {
    this.#memory = this[IDENTITY] = memory;
    this.#dtype = dtype;
    this.#window = window;
  }

  /** @internal */
  get memory(): Memory {
    return this.#memory;
  }

  /**
   * The element type.
   * @example torch.FloatStorage(2).dtype // "float32"
   */
  get dtype(): DType {
    return this.#dtype;
  }

  /**
   * The number of elements.
   * @example torch.FloatStorage(2).size() // 2
   */
  size(): number {
    return this.#window?.numel() ?? Math.floor(this.memory.bytes / ELEMENT_BYTES[this.dtype]);
  }

  /**
   * `storage[index]`, for use without the syntax.
   * @example torch.LongStorage([4, 5]).get(-1) // 5
   */
  get(index: number): Element {
    return naming("get", () => {
      const element = this.#element(index);
      return elementAt(element, element.offset);
    });
  }

  /**
   * `storage[index] = value`, for use without the syntax.
   * @example torch.LongStorage(2).set(0, 7).tolist() // [7, 0]
   */
  set(index: number, value: Value): this {
    naming("set", () => fill(this.#element(index), value));
    return this;
  }

  /**
   * Sets every element to one value.
   * @example torch.LongStorage(2).fill_(7).tolist() // [7, 7]
   */
  fill_(value: Value): this {
    naming("fill_", () => fill(this.elements(), value));
    return this;
  }

  /**
   * Overwrites the elements with those of another storage, of the same size and any type.
   * @example torch.IntStorage(1).copy_(torch.DoubleStorage([2.5])).tolist() // [2]
   */
  copy_(source: Storage): this {
    return naming("copy_", () => {
      if (!(source instanceof Storage))
        throw new TypeError(`expected a storage, but got ${describe(source)}`);
      if (source.size() !== this.size())
        throw new RangeError(`expected ${this.size()} elements, but got ${source.size()}`);
      transferInto(this.elements(), source.elements());
      return this;
    });
  }

  /**
   * Changes the number of elements. New ones are zero, and a tensor that is left out of bounds is an error to
   * use.
   * @example torch.LongStorage([1]).resize_(2).tolist() // [1, 0]
   */
  resize_(count: number): this {
    const size = plain(count);
    return naming("resize_", () => {
      if (!Number.isInteger(size)) throw new TypeError(`expected a whole number, but got ${describe(size)}`);
      if (this.#window) throw new RangeError("a part of another storage cannot be resized");
      checkSizes([size]);
      this.memory.resize(size * ELEMENT_BYTES[this.dtype]);
      return this;
    });
  }

  /**
   * The bytes of a Char or Byte storage as UTF-8 text. Given text, it resizes the storage to hold that.
   * @example torch.CharStorage().string("née").string() // "née"
   */
  string(): string;
  string(text: string): this;
  string(text?: string): string | this {
    return naming("string", () => {
      if (this.dtype !== "int8" && this.dtype !== "uint8")
        throw new TypeError(`expected a storage of bytes, but got one of ${this.dtype}`);
      if (text === undefined) return Buffer.from(toArray(this.elements()).buffer).toString();
      if (typeof text !== "string") throw new TypeError(`expected text, but got ${describe(text)}`);
      const bytes = Buffer.from(text);
      transferInto(this.resize_(bytes.length).elements(), fromArray(bytes, this.dtype, [bytes.length]));
      return this;
    });
  }

  /**
   * The elements as an array.
   * @example torch.tensor([[1], [2]]).storage().tolist() // [1, 2]
   */
  tolist(): Element[] {
    return naming("tolist", () => toList(this.elements()) as Element[]);
  }

  toString(): string {
    return print(this.elements(), classNameOf(this, "Storage"));
  }

  toJSON(): Element[] {
    return this.tolist();
  }

  *[Symbol.iterator](): Iterator<Element> {
    for (let index = 0; index < this.size(); index++) yield this.get(index);
  }

  get [Symbol.toStringTag](): string {
    return classNameOf(this, "Storage");
  }

  [inspect.custom](depthLeft: number | null, options: InspectOptions): string {
    return depthLeft === options.depth
      ? this.toString()
      : printInline(this.elements(), this[Symbol.toStringTag]);
  }

  /** @internal All the elements, as a 1-d tensor. */
  elements(): Tensor {
    return this.#window ?? new Tensor(this.memory, this.dtype, 0, [this.size()], [1]);
  }

  /** @internal A view, checked against the bounds. Without sizes, it is a vector that runs to the end. */
  view(offset: number, sizes: Sizes | null, strides: Sizes | null): Tensor {
    const size = this.size();
    if (offset > size && sizes === null)
      throw new RangeError(`offset ${offset} is out of bounds for a storage of ${size} elements`);
    return boundedView(this.elements(), offset, sizes ?? [size - offset], strides);
  }

  #element(position: number): Tensor {
    const index = plain(position);
    if (!Number.isInteger(index)) throw new TypeError(`expected a whole number, but got ${describe(index)}`);
    const elements = this.elements();
    return viewOf(elements, [], [], elements.offset + resolveIndex(index, elements.numel(), 0));
  }
}

function fill(target: Tensor, value: unknown): void {
  if (value instanceof Tensor && value.ndim === 0) transferInto(target, value);
  else if (isScalar(value)) fillWith(target, value);
  else throw new TypeError(`expected a number, but got ${describe(value)}`);
}
