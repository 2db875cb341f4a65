// Gives Tensor its operations, and the members that bring its elements into JavaScript.
import { inspect, type InspectOptions } from "node:util";
import type { Device } from "../protocol/device.ts";
import { gradientMembers, type GradientMembers } from "./autograd/members.ts";
import { naming } from "./declaration/naming.ts";
import type { MethodsOf } from "./declaration/signatures.ts";
import { print, printInline } from "./elements/printing.ts";
import { onlyElement, toList, type Element, type Nested } from "./elements/read.ts";
import { toArray, type TypedArray } from "./elements/typed-arrays.ts";
import { read, write } from "./indexing/access.ts";
import { OneBased } from "./indexing/one-based.ts";
import { positions } from "./layout/shape.ts";
import { setMember } from "./members.ts";
import * as operations from "./operations/index.ts";
import { Tensor, describe } from "./tensor.ts";

/**
 * A tensor as users see it. The library's own code calls operations as functions, and needs only the class.
 */
export interface PublicTensor
  extends
    Tensor,
    MethodsOf<typeof operations, PublicTensor>,
    Members<PublicTensor>,
    GradientMembers<PublicTensor>,
    Properties<PublicTensor> {
  /** The names of the columns, on a matrix that was loaded from a table with a header. */
  readonly columns?: readonly string[];
}

interface Properties<Self> {
  /**
   * Where the elements are kept: "cpu", or a name such as "cuda:0".
   * @example torch.ones(1).device // "cpu"
   */
  readonly device: Device;
  /**
   * Whether the elements are on a GPU.
   * @example torch.ones(1).isCuda // false
   */
  readonly isCuda: boolean;
  /**
   * The size of the first dimension, as Python's `len` gives it.
   * @example torch.zeros(5, 2).length // 5
   */
  readonly length: number;
  /**
   * A view with the dimensions in reverse order.
   * @example torch.tensor([[1, 2]]).T // [[1], [2]]
   */
  readonly T: Self;
  /**
   * A view with the last two dimensions swapped.
   * @example torch.zeros(5, 2, 3).mT.shape // [5, 3, 2]
   */
  readonly mT: Self;
  /**
   * A view of the real parts.
   * @example torch.complex(torch.tensor([1]), torch.tensor([2])).real // [1]
   */
  readonly real: Self;
  /**
   * A view of the imaginary parts.
   * @example torch.complex(torch.tensor([1]), torch.tensor([2])).imag // [2]
   */
  readonly imag: Self;
  /**
   * The tensor, for Torch7's indexing from 1. Without the syntax, it has `get` and `set`.
   * @example torch.arange(6).view(2, 3).oneBased[2, [1, 2]] // [3, 4]
   */
  readonly oneBased: OneBased<Self>;
}

interface Members<Self> {
  /**
   * The value of a tensor that has one element.
   * @example torch.tensor([[5]]).item() // 5
   */
  item(): Element;
  /**
   * The elements as nested arrays, or the value of a 0-d tensor.
   * @example torch.eye(2).tolist() // [[1, 0], [0, 1]]
   */
  tolist(): Nested<Element>;
  /**
   * A copy of the elements in row-major order. Types that JavaScript lacks come as the nearest one that it
   * has.
   * @example torch.FloatTensor([1, 2]).toTypedArray() instanceof Float32Array // true
   */
  toTypedArray(): TypedArray;
  /**
   * `x[...indices]`, for use without the syntax.
   * @example torch.eye(3).get(1, torch.slice(0, 2)) // [0, 1]
   */
  get(...indices: unknown[]): Self | Element;
  /**
   * `x[...indices] = value`, for use without the syntax.
   * @example torch.zeros(2, 2).set([1, 0], 5) // [[0, 0], [5, 0]]
   */
  set(indices: readonly unknown[], value: Tensor | number | bigint | boolean): Self;
  /**
   * Aligned rows, then the type and size.
   * @example String(torch.tensor([1, 2])) // "1  2\n[torch.DoubleTensor of size 2]"
   */
  toString(): string;
  /**
   * The digits of a 0-d tensor.
   * @example torch.tensor([1, 2]).mean().toFixed(2) // "1.50"
   */
  toFixed(digits?: number): string;
  /**
   * A 0-d tensor to some significant digits.
   * @example torch.tensor([1, 2]).mean().toPrecision(3) // "1.50"
   */
  toPrecision(digits?: number): string;
  /**
   * A 0-d tensor with an exponent.
   * @example torch.tensor([1, 2]).mean().toExponential(1) // "1.5e+0"
   */
  toExponential(digits?: number): string;
  /**
   * What `JSON.stringify` writes, which is `tolist()`.
   * @example JSON.stringify({ loss: torch.tensor([1, 2]).sum() }) // '{"loss":3}'
   */
  toJSON(): Nested<Element>;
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
  toJSON() {
    return naming("toJSON", () => toList(this));
  },
  toFixed(digits) {
    return asNumber(this).toFixed(digits);
  },
  toPrecision(digits) {
    return asNumber(this).toPrecision(digits);
  },
  toExponential(digits) {
    return asNumber(this).toExponential(digits);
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

const properties: { [Name in keyof Properties<Tensor>]: (tensor: Tensor) => Properties<Tensor>[Name] } = {
  device: ({ memory }) => memory.device,
  isCuda: ({ memory }) => memory.device !== "cpu",
  length(tensor) {
    if (tensor.ndim > 0) return tensor.sizes[0];
    throw new TypeError("a 0-d tensor has no length; its shape is []");
  },
  T: (tensor) => operations.permute(tensor, positions(tensor.ndim).reverse()),
  mT: (tensor) => naming("mT", () => operations.transpose(tensor, -2, -1)),
  real: operations.real,
  imag: operations.imag,
  oneBased: (tensor) => new OneBased(tensor),
};

function ownSetter(name: string): (this: Tensor, value: unknown) => void {
  return function (value) {
    setMember(this, name, value);
  };
}

for (const [name, get] of Object.entries(properties)) {
  Object.defineProperty(Tensor.prototype, name, {
    get(this: Tensor) {
      return get(this);
    },
    set: ["device", "isCuda", "length"].includes(name) ? ownSetter(name) : undefined,
    configurable: true,
  });
}

function install(name: PropertyKey, value: unknown): void {
  Object.defineProperty(Tensor.prototype, name, { value, writable: true, configurable: true });
}

for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(gradientMembers)))
  Object.defineProperty(Tensor.prototype, name, {
    ...descriptor,
    enumerable: false,
    ...(descriptor.get && !descriptor.set && { set: ownSetter(name) }),
  });
for (const name of Reflect.ownKeys(members)) install(name, members[name as symbol]);
for (const [name, { forms }] of Object.entries(operations)) {
  if (forms.method) install(name, forms.method);
  if (forms.inPlace) install(`${name}_`, forms.inPlace);
}
