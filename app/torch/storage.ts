import { ELEMENT_BYTES, type DType } from "../protocol/dtype.ts";
import type { Memory } from "./native/memory.ts";
import { Tensor } from "./tensor.ts";

/** The flat run of elements that tensors are views of. */
export class Storage {
  /** @internal */
  declare readonly memory: Memory;
  /** The element type. */
  declare readonly dtype: DType;

  /** @internal */
  constructor(memory: Memory, dtype: DType) {
    this.memory = memory;
    this.dtype = dtype;
  }

  /** The number of elements. */
  size(): number {
    return Math.floor(this.memory.bytes / ELEMENT_BYTES[this.dtype]);
  }

  /** @internal All the elements, as a 1-d tensor. */
  elements(): Tensor {
    return new Tensor(this.memory, this.dtype, 0, [this.size()], [1]);
  }
}
