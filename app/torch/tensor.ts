// A tensor is a JavaScript object: a storage, an element type, an offset, sizes and strides. Making a view never leaves
// JavaScript. Shapes, broadcasting, promotion and error messages are TypeScript's, and every loop over elements is C++.
import { onText, type Device } from "../protocol/device.ts";
import { ELEMENT_BYTES, type DType } from "../protocol/dtype.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import type { ViewMetadata } from "../protocol/view.ts";
import { AutogradMeta } from "./autograd/graph.ts";
import { getEngineId } from "./engine-id.ts";
import { publicShape } from "./layout/public-shape.ts";
import {
  checkSizes,
  contiguousStrides,
  isContiguous,
  resolveDim,
  shapeText,
  type Sizes,
} from "./layout/shape.ts";
import { Memory } from "./native/memory.ts";
import { FloatingLiteral } from "./types/scalar.ts";

const IDENTITY = Symbol("identity");
let made = 0;

/**
 * `structuredClone` and `postMessage` see no private field, and would copy a tensor as `{}`. They refuse a symbol, and
 * quote it, so each tensor and storage has this one in an ordinary field.
 */
export const NOT_CLONEABLE = Symbol("a tensor; copy it with clone(), or send its toTypedArray()");

/**
 * A strided view of a storage. This class holds the description; methods.ts gives it the operations.
 * Offset and strides count elements.
 */
export class Tensor {
  #memory: Memory;
  #dtype: DType;
  #offset: number;
  #sizes: Sizes;
  #strides: Sizes;
  #shape: Sizes | undefined;
  #autogradMeta: AutogradMeta | undefined;
  /** @internal With private fields alone, any two tensors would pass for deeply equal. */
  readonly [IDENTITY] = (made = (made + 1) & 0x3fffffff);
  /** @internal */
  readonly __tensor__ = NOT_CLONEABLE;

  /** @internal */
  constructor(
    memory: Memory,
    dtype: DType,
    offset: number,
    sizes: Sizes,
    strides: Sizes,
    meta?: AutogradMeta,
  ) {
    this.#autogradMeta = meta;
    this.#memory = memory;
    this.#dtype = dtype;
    this.#offset = offset;
    this.#sizes = sizes;
    this.#strides = strides;
  }

  /** @internal */
  get memory(): Memory {
    return this.#memory;
  }

  /** @internal */
  get offset(): number {
    return this.#offset;
  }

  /** @internal */
  get sizes(): Sizes {
    return this.#sizes;
  }

  /** @internal */
  get strides(): Sizes {
    return this.#strides;
  }

  /**
   * The element type.
   * @example torch.arange(3).dtype // "int64"
   */
  get dtype(): DType {
    return this.#dtype;
  }

  /**
   * The size of each dimension, frozen. In a cell, `x.shape[-1]` and `x.shape[1:]` work.
   * @example torch.zeros(2, 3, 4).shape[1:] // [3, 4]
   */
  get shape(): readonly number[] {
    return (this.#shape ??= publicShape(this.sizes));
  }

  /**
   * The number of dimensions.
   * @example torch.zeros(2, 3).ndim // 2
   */
  get ndim(): number {
    return this.sizes.length;
  }

  /**
   * The plain description of this view, from which `Tensor({ cdata })` makes another on any thread.
   * @example torch.zeros(2, 3).t().cdata.strides // [1, 3]
   */
  get cdata(): ViewMetadata {
    const { dtype, offset } = this;
    const { device } = this.memory;
    return {
      engineId: getEngineId(),
      storageId: this.memory.publish(),
      dtype,
      offset,
      shape: [...this.sizes],
      strides: [...this.strides],
      ...(device !== "cpu" && { device }),
    };
  }

  /**
   * The number of dimensions.
   * @example torch.zeros(2, 3).dim() // 2
   */
  dim(): number {
    return this.sizes.length;
  }

  /**
   * The number of elements.
   * @example torch.zeros(2, 3).numel() // 6
   */
  numel(): number {
    return elementCount(this.sizes);
  }

  /**
   * The shape, or the size of one dimension.
   * @example torch.zeros(2, 3).size(-1) // 3
   */
  size(): readonly number[];
  size(dim: number): number;
  size(dim?: number): readonly number[] | number {
    return dim == null ? this.shape : pick("size", this.sizes, dim);
  }

  /**
   * How many elements of the storage lie between neighbours, along every dimension or along one.
   * @example torch.zeros(2, 3).stride() // [3, 1]
   */
  stride(): readonly number[];
  stride(dim: number): number;
  stride(dim?: number): readonly number[] | number {
    return dim == null ? publicShape(this.strides) : pick("stride", this.strides, dim);
  }

  /**
   * The position of the first element in the storage.
   * @example torch.zeros(2, 3)[1].storageOffset() // 3
   */
  storageOffset(): number {
    return this.offset;
  }

  /**
   * The bytes in one element.
   * @example torch.zeros(2, 3).elementSize() // 8
   */
  elementSize(): number {
    return ELEMENT_BYTES[this.dtype];
  }

  /**
   * Whether the elements lie side by side in row-major order.
   * @example torch.zeros(2, 3).t().isContiguous() // false
   */
  isContiguous(): boolean {
    return isContiguous(this.sizes, this.strides);
  }

  /** @internal */
  static readonly become = (tensor: Tensor, { memory, dtype, offset, sizes, strides }: Tensor): Tensor => {
    tensor.#dtype = dtype;
    tensor.#shape = undefined;
    tensor.#memory = memory;
    tensor.#offset = offset;
    tensor.#sizes = sizes;
    tensor.#strides = strides;
    return tensor;
  };

  /** @internal Unlike `instanceof`, this asks no proxy anything. */
  static readonly isOwnTensor = (value: unknown): value is Tensor =>
    typeof value === "object" && value !== null && #memory in value;

  /** @internal */
  static readonly autogradMetaOf = (tensor: Tensor): AutogradMeta | undefined => tensor.#autogradMeta;

  /** @internal */
  static readonly setAutogradMeta = (tensor: Tensor, meta: AutogradMeta): AutogradMeta =>
    (tensor.#autogradMeta = meta);
}

/** Makes the first tensor the same view as the second. It tells the graph nothing: see autograd/relayout.ts. */
export const become = Tensor.become;
export const { isOwnTensor, autogradMetaOf, setAutogradMeta } = Tensor;

/** A 0-d tensor's number, and any other value as it is. */
export function plain<Value>(value: Value): Value {
  return value instanceof Tensor && value.ndim === 0 ? (Number(value) as Value) : value;
}

function pick(name: string, values: Sizes, given: number | { dim: number }): number {
  const dim = plain(typeof given === "object" && !(given instanceof Tensor) ? given.dim : given);
  if (typeof dim !== "number" || !Number.isInteger(dim))
    throw new TypeError(`${name}: expected dim to be a whole number, but got ${describe(dim)}`);
  if (dim < -values.length || dim >= values.length) {
    throw new RangeError(`${name}: dimension ${dim} is out of range for a ${values.length}-d tensor`);
  }
  return values[resolveDim(dim, values.length)];
}

/**
 * Whether a value is a tensor.
 * @example torch.isTensor([1, 2]) // false
 */
export function isTensor(value: unknown): value is Tensor {
  return value instanceof Tensor;
}

/** Users may keep a value of their own in a tensor's `device`, so the library asks this. */
export function deviceOf(tensor: Tensor): Device {
  return tensor.memory.device;
}

/** That of the first tensor that is not on the CPU. Whether the others may be where they are is for a kernel to say. */
export function deviceAmong(values: readonly unknown[]): Device {
  for (const value of values)
    if (value instanceof Tensor && deviceOf(value) !== "cpu") return deviceOf(value);
  return "cpu";
}

/** Gives the same message as the addon's own check, in native/storage/accelerator.cc. */
export function checkSameDevice(
  { memory: first }: { memory: Memory },
  { memory: second }: { memory: Memory },
): void {
  if (first.device === second.device) return;
  throw new TypeError(
    `expected all tensors to be on the same device, but got ${first.device} and ${second.device}; move one with .to(device)`,
  );
}

/** A new contiguous tensor. Unless `zeroed`, it is uninitialised, so the caller must write every element. */
export function allocate(sizes: Sizes, dtype: DType, device: Device, zeroed = false): Tensor {
  checkSizes(sizes);
  const bytes = elementCount(sizes) * ELEMENT_BYTES[dtype];
  return new Tensor(Memory.allocateOn(device, bytes, zeroed), dtype, 0, sizes, contiguousStrides(sizes));
}

/** Of its own. See labels.ts. */
export function hasLabels(tensor: Tensor): boolean {
  return "__attributes__" in tensor || "columns" in tensor;
}

/** Another view of the same storage, which is not tracked. The caller sees to it that it lies within bounds. */
export function viewOf(tensor: Tensor, sizes: Sizes, strides: Sizes, offset = tensor.offset): Tensor {
  const meta = autogradMetaOf(tensor);
  const base = meta?.base ?? tensor;
  return new Tensor(
    tensor.memory,
    tensor.dtype,
    offset,
    sizes,
    strides,
    new AutogradMeta(base, autogradMetaOf(base)?.edge, hasLabels(tensor) ? tensor : meta?.labelled),
  );
}

/** The same view, with no tie to the tensor's history, past or future. */
export function detached({ memory, dtype, offset, sizes, strides }: Tensor): Tensor {
  return new Tensor(memory, dtype, offset, sizes, strides);
}

/** How an error message speaks of a value. */
export function describe(value: unknown): string {
  if (value instanceof Tensor)
    return `${value.dtype} ${shapeText(value.sizes)}${onText(value.memory.device)}`;
  if (typeof value === "string") return `the string ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === "function") return "a function";
  if (value instanceof FloatingLiteral) return String(value.value);
  if (typeof value !== "object" || value === null) return String(value);
  if (!Array.isArray(value))
    return Symbol.toStringTag in value ? `a ${String(value[Symbol.toStringTag])}` : "an object";
  const items = value.slice(0, 6).map((item) => (Array.isArray(item) ? "[...]" : describe(item)));
  return `[${items.join(", ")}${value.length > 6 ? ", ..." : ""}]`;
}

export function checkHasMatrices(tensor: Tensor): void {
  if (tensor.ndim < 2) throw new RangeError(`expected at least 2 dimensions, but got ${describe(tensor)}`);
}
