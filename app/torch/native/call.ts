// Writes the argument list that native/loops/call.cc reads. A view is its source (a storage's handle, or a code
// below), then its type, offset, rank, and each dimension's size and stride.
import { DTYPES, ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import type { Operand, ViewMetadata } from "../../protocol/view.ts";
import { contiguousStrides, type Sizes } from "../layout/shape.ts";
import type { Tensor } from "../tensor.ts";
import { plainValue, type Scalar } from "../types/scalar.ts";
import { addon, constant, enumeration, faultOf, type NativeFunction } from "./addon.ts";
import { collectGarbage } from "./collector.ts";
import type { Memory } from "./memory.ts";

export const NUMBER = constant("source.number");
const INTEGER = constant("source.integer");
const ATTACHMENT = constant("source.attachment");
const ABSENT = constant("source.absent");

const CODES = enumeration("dtype", DTYPES);

const BYTES = DTYPES.map((dtype) => ELEMENT_BYTES[dtype]);
const { float32: FLOAT32, float64: FLOAT64 } = CODES;

/** V8 compares two names faster than it looks one up. */
export function codeOf(dtype: DType): number {
  return dtype === "float32" ? FLOAT32 : dtype === "float64" ? FLOAT64 : CODES[dtype];
}

const { words } = addon;

/** Allocating uses the same words, so have every tensor ready before starting a call. */
class Call {
  private position = 0;
  private attachment: ArrayBufferView | undefined;
  /** A handle is only a number, so these keep the collector from freeing a storage whose last use this is. */
  private readonly held: (Memory | undefined)[] = [];
  private heldCount = 0;

  start(): this {
    this.position = 0;
    return this;
  }

  number(value: number): this {
    words[this.position++] = value;
    return this;
  }

  flag(value: boolean): this {
    return this.number(value ? 1 : 0);
  }

  /** The low 64 bits. */
  bits(value: bigint): this {
    return this.number(Number((value >> 32n) & 0xffffffffn)).number(Number(value & 0xffffffffn));
  }

  dtype(dtype: DType): this {
    return this.number(codeOf(dtype));
  }

  /** Stands for an optional tensor that is left out. */
  absent(): this {
    return this.number(ABSENT);
  }

  tensor(tensor: Tensor): this {
    return this.part(tensor, tensor.offset, tensor.sizes, tensor.strides);
  }

  /** Another view of a tensor's memory, without the cost of making a tensor of it. */
  part({ memory, dtype }: Tensor, offset: number, sizes: Sizes, strides: Sizes): this {
    this.held[this.heldCount++] = memory;
    const start = memory.start === 0 ? 0 : memory.start / BYTES[codeOf(dtype)];
    return this.number(memory.handle).view(dtype, start + offset, sizes, strides);
  }

  /** Stands for a 0-d tensor of float64 or int64. */
  scalar(scalar: Scalar): this {
    const value = plainValue(scalar);
    if (typeof value === "number") return this.number(NUMBER).number(value);
    const fits = BigInt.asIntN(64, value) === value;
    return fits ? this.number(INTEGER).bits(value) : this.number(NUMBER).number(Number(value));
  }

  /** A typed array, as a contiguous tensor. A call can carry one. */
  array(array: ArrayBufferView, dtype: DType, sizes: Sizes): this {
    this.attachment = array;
    return this.number(ATTACHMENT).view(dtype, 0, sizes, contiguousStrides(sizes));
  }

  /** One or two views of published storage, as native/inspect/operand.cc reads them. */
  operand({ minus, ...view }: Operand): this {
    this.published(view).flag(minus !== undefined);
    return minus ? this.published(minus) : this;
  }

  /** How many there are, and then each. */
  numbers(values: readonly number[], count = values.length): this {
    let { position } = this;
    words[position++] = count;
    for (let place = 0; place < count; place++) words[position++] = values[place];
    this.position = position;
    return this;
  }

  run<Result>(native: NativeFunction<Result>, isRetry = false): Result {
    try {
      return this.attachment === undefined ? native() : native(this.attachment);
    } catch (error) {
      if (faultOf(error) === "budget" && !isRetry) {
        collectGarbage();
        return this.run(native, true);
      }
      if (faultOf(error) === "stopped") (error as Error).name = "Stopped";
      throw error;
    } finally {
      this.attachment = undefined;
      while (this.heldCount > 0) this.held[--this.heldCount] = undefined;
    }
  }

  private published({ storageId, dtype, offset, shape, strides }: ViewMetadata): this {
    if (strides.length !== shape.length) throw new RangeError("a view needs one stride for each dimension");
    return this.number(storageId).view(dtype, offset, shape, strides);
  }

  private view(dtype: DType, offset: number, sizes: Sizes, strides: Sizes): this {
    let position = this.position;
    words[position++] = codeOf(dtype);
    words[position++] = offset;
    words[position++] = sizes.length;
    for (let dim = 0; dim < sizes.length; dim++) {
      words[position++] = sizes[dim];
      words[position++] = strides[dim];
    }
    this.position = position;
    return this;
  }
}

const shared = new Call();

let due: (() => void) | undefined;

/** Puts work off until just before anything could change a tensor. */
export function beforeNextCall(work: () => void): void {
  due = work;
}

export function runDue(): void {
  const work = due;
  due = undefined;
  work?.();
}

/** Starts a native call. Most callers want entry.ts instead. */
export function call(): Call {
  if (due) runDue();
  return shared.start();
}

/** The same for a call that writes no element that others can see, and so leaves work that is put off as it is. */
export function quietCall(): Call {
  return shared.start();
}

/** A value that the last call replied with. */
export function reply(position: number): number {
  return words[position];
}
