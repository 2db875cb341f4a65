import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkSizes, contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import { copyOf, copyRoutine } from "../../torch/elements/copy.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import { entry, HostArray } from "../../torch/native/entry.ts";
import type { Memory } from "../../torch/native/memory.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { packedPlaceOf, type Place, withPackedPlace, withPlace } from "./places.ts";

const swapRoutine = entry("swapBytes", "Tensor! output");

/** A mapped tensor that is not aligned is copied when first used. A larger one is decoded on demand instead. */
const LARGEST_REALIGNED = 128 << 20;

/** Where a source's bytes are: in a file, or in native memory. */
export interface Backing {
  /** Of its first byte, if a file has the bytes as they are. */
  readonly place?: Place;
  copyTo(target: Uint8Array, position: number): void;
  /** Native memory that holds some of the bytes, aligned for elements of this size. */
  take(position: number, bytes: number, elementBytes: number): Memory;
  /** All the bytes, for an encoding to read. Nothing may write to them. */
  whole(): Tensor;
  /** For a file: lets another program add to it. */
  allowGrowth?(): void;
  /** For a file that may grow: all of it as it is now. */
  grown?(): [backing: Backing, size: number];
}

/** A run of bytes to be parsed. Every read is checked against its size before anything is allocated. */
export class Source {
  constructor(
    private readonly backing: Backing,
    /** The file that the bytes come from. */
    readonly path: string,
    readonly size: number,
    /** Whether tensors are left in the file until they are used. */
    readonly isMapped = false,
    private readonly start = 0,
  ) {}

  /** Tensors that are read from it share the bytes of this contiguous uint8 tensor. */
  static ofBytes(bytes: Tensor, path: string): Source {
    const backing: Backing = {
      place: packedPlaceOf(bytes),
      copyTo: (target, position) =>
        copyRoutine(new HostArray(target), viewOf(bytes, [target.length], [1], bytes.offset + position)),
      take: (position, count, elementBytes) =>
        bytes.memory.part(bytes.offset + position, count, elementBytes),
      whole: () => bytes,
    };
    return new Source(backing, path, bytes.numel(), bytes.memory.isEncoded);
  }

  static ofBuffer(buffer: Uint8Array): Source {
    const backing: Backing = {
      copyTo: (target, position) => target.set(buffer.subarray(position, position + target.length)),
      take: (position, count) =>
        fromArray(buffer.subarray(position, position + count), "uint8", [count]).memory,
      whole: () => fromArray(buffer, "uint8", [buffer.length]),
    };
    return new Source(backing, "", buffer.length);
  }

  placeAt(position: number): Place | undefined {
    const { place } = this.backing;
    return place && { ...place, position: place.position + this.start + position };
  }

  /** `what` names the part, for the error. */
  checkHas(position: number, length: number, what: string): void {
    if (!(position >= 0 && length >= 0 && Number.isInteger(position + length)))
      throw new Error(`${what} has no valid place or length`);
    if (position + length <= this.size) return;
    throw new Error(`it is cut short: ${what} needs ${position + length} bytes, but there are ${this.size}`);
  }

  part(position: number, length: number, what: string): Source {
    this.checkHas(position, length, what);
    return new Source(this.backing, this.path, length, this.isMapped, this.start + position);
  }

  /** The caller limits `length`, since Electron ends the process on a buffer of a few GiB. */
  readBytes(position: number, length: number, what: string): Buffer {
    this.checkHas(position, length, what);
    checkMemoryFor(length);
    const bytes = Buffer.allocUnsafe(length);
    this.backing.copyTo(bytes, this.start + position);
    return bytes;
  }

  /** The first bytes, or all if there are fewer. */
  head(length: number): Buffer {
    return this.readBytes(0, Math.min(length, this.size), "the start");
  }

  /** All the bytes in turn. Each piece is overwritten by the next. */
  *pieces(length = 1 << 20): Generator<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.min(length, this.size));
    for (let position = 0; position < this.size; position += length) {
      const piece = buffer.subarray(0, Math.min(length, this.size - position));
      this.backing.copyTo(piece, this.start + position);
      yield piece;
    }
  }

  /**
   * These bytes as a uint8 vector, for an encoding to read after the file is closed. A large file's are read when they
   * are wanted. Nothing may write to them.
   */
  packedBytes(): Tensor {
    const whole = this.backing.whole();
    return withPackedPlace(viewOf(whole, [this.size], [1], whole.offset + this.start), this.placeAt(0));
  }

  /**
   * For a file whose writer is known to leave alone what it has written. `packedBytes` then stays readable as the file
   * grows, if this comes first. A mapping does not, so take no tensor from a large file with `readTensor`.
   */
  allowGrowth(): void {
    this.backing.allowGrowth?.();
  }

  /** After `allowGrowth`, for a source that reaches its file's end: the same with what has been added since. */
  grown(): Source {
    const [backing, size] = this.backing.grown?.() ?? [this.backing, this.start + this.size];
    return new Source(backing, this.path, size - this.start, this.isMapped, this.start);
  }

  /**
   * A contiguous tensor with a storage of its own. No JavaScript buffer is involved, so it can be any size.
   */
  readTensor(position: number, sizes: Sizes, dtype: DType, what: string, bigEndian = false): Tensor {
    checkSizes(sizes);
    const bytes = elementCount(sizes) * ELEMENT_BYTES[dtype];
    this.checkHas(position, bytes, what);
    const isAwkward =
      bytes > LARGEST_REALIGNED && (this.start + position) % Math.min(ELEMENT_BYTES[dtype], 8) !== 0;
    if (this.isMapped && (bigEndian || isAwkward))
      return fromBytes(this.part(position, bytes, what).packedBytes(), sizes, dtype, bigEndian);
    const memory = this.backing.take(this.start + position, bytes, ELEMENT_BYTES[dtype]);
    const tensor = new Tensor(memory, dtype, 0, sizes, contiguousStrides(sizes));
    if (!bigEndian) return withPlace(tensor, this.placeAt(position));
    // Its bytes may be shared with the source, which may be read again.
    const swapped = copyOf(tensor);
    swapRoutine(swapped);
    return withPlace(swapped, this.placeAt(position), true);
  }
}
