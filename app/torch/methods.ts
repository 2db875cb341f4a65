// Gives Tensor its operations, and the members that bring its elements into JavaScript.
import { inspect, type InspectOptions } from "node:util";
import { naming } from "./declaration/naming.ts";
import type { MethodsOf } from "./declaration/signatures.ts";
import { print, printInline } from "./elements/printing.ts";
import { onlyElement, toList, type Element, type Nested } from "./elements/read.ts";
import { toArray, type TypedArray } from "./elements/typed-arrays.ts";
import { read, write } from "./indexing/access.ts";
import * as operations from "./operations/index.ts";
import { Tensor, describe } from "./tensor.ts";

/** A tensor as users see it. The library's own code calls operations as functions, and needs only the class. */
export interface PublicTensor
  extends Tensor, MethodsOf<typeof operations, PublicTensor>, Members<PublicTensor> {}

interface Members<Self> {
  /** The value of a tensor that has one element. */
  item(): Element;
  /** The elements as nested arrays, or the value of a 0-d tensor. */
  tolist(): Nested<Element>;
  /** A copy of the elements in row-major order. Types that JavaScript lacks come as the nearest one that it has. */
  toTypedArray(): TypedArray;
  /** `x[...indices]`, for use without the syntax. */
  get(...indices: unknown[]): Self | Element;
  /** `x[...indices] = value`, for use without the syntax. */
  set(indices: readonly unknown[], value: Tensor | number | bigint | boolean): Self;
  /** Aligned rows, then the type and size. */
  toString(): string;
  /** The digits of a 0-d tensor. */
  toFixed(digits?: number): string;
  /** Walks the first dimension. */
  [Symbol.iterator](): Iterator<Self | Element>;
}

function asNumber(tensor: Tensor): number {
  const value = tensor.ndim === 0 ? onlyElement(tensor) : undefined;
  if (value !== undefined && typeof value !== "object") return Number(value);
  throw new TypeError(`only a real 0-d tensor can be used as a number, but got ${describe(tensor)}`);
}

const members: Members<Tensor> & ThisType<Tensor> & Record<symbol, unknown> = {
  item() {
    return naming("item", () => onlyElement(this));
  },
  tolist() {
    return naming("tolist", () => toList(this));
  },
  toTypedArray() {
    return naming("toTypedArray", () => toArray(this));
  },
  get(...indices) {
    return naming("get", () => read(this, indices));
  },
  set(indices, value) {
    naming("set", () => write(this, Array.isArray(indices) ? indices : [indices], value));
    return this;
  },
  toString() {
    return print(this);
  },
  toFixed(digits) {
    return asNumber(this).toFixed(digits);
  },
  *[Symbol.iterator]() {
    if (this.ndim === 0) throw new TypeError("a 0-d tensor has no dimension to walk");
    for (let index = 0; index < this.sizes[0]; index++) yield read(this, [index]);
  },
  // A 0-d tensor is its number as text too, which is what makes `array[x.argmax()]` work.
  [Symbol.toPrimitive](this: Tensor, hint: string) {
    if (hint === "number") return asNumber(this);
    if (this.ndim > 0) return print(this);
    return hint === "string" ? print(this).split("\n")[0] : asNumber(this);
  },
  [inspect.custom](this: Tensor, depthLeft: number | null, options: InspectOptions) {
    return depthLeft === options.depth ? print(this) : printInline(this);
  },
};

function install(name: PropertyKey, value: unknown): void {
  Object.defineProperty(Tensor.prototype, name, { value, writable: true, configurable: true });
}

for (const name of Reflect.ownKeys(members)) install(name, members[name as symbol]);
for (const [name, { forms }] of Object.entries(operations)) {
  if (forms.method) install(name, forms.method);
  if (forms.inPlace) install(`${name}_`, forms.inPlace);
}
