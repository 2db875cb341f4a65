import { crc32 } from "node:zlib";
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyOf, copyRoutine } from "../../torch/elements/copy.ts";
import { LARGEST_ARRAY_BYTES } from "../../torch/elements/typed-arrays.ts";
import { pieceShapeOf } from "../../torch/encoded.ts";
import { addon } from "../../torch/native/addon.ts";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import { HostArray } from "../../torch/native/entry.ts";
import { narrow, select } from "../../torch/operations/views.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { advance } from "./progress.ts";

const BUFFER_BYTES = 1 << 22;
const LARGEST_LAYER_BYTES = 1 << 30;

function* viewsOf(tensor: Tensor, most: number): Generator<Tensor> {
  if (tensor.numel() <= most) return void (yield tensor);
  const [length] = tensor.sizes;
  const step = Math.floor(most / (tensor.numel() / length));
  for (let start = 0; start < length; start += step || 1) {
    if (step === 0) yield* viewsOf(select(tensor, 0, start), most);
    else yield narrow(tensor, 0, start, Math.min(step, length - start));
  }
}

/** Row-major order would decode a chunk again for each of its rows. So all the rows of a chunk are decoded at once, if they fit. */
function* layersOf(tensor: Tensor): Generator<Tensor> {
  const isLarge = tensor.numel() * tensor.elementSize() > BUFFER_BYTES;
  const spans = isLarge && tensor.memory.isEncoded ? pieceShapeOf(tensor, 0) : [];
  const dim = spans.findIndex((span) => span > 1);
  const count = dim < 0 ? 0 : spans[dim] * elementCount(tensor.sizes.slice(dim + 1));
  if (count * tensor.elementSize() <= BUFFER_BYTES) return void (yield tensor);
  const room = Math.max(Math.min(LARGEST_LAYER_BYTES, addon.measurePressure().margin / 4), BUFFER_BYTES);
  for (const layer of viewsOf(tensor, Math.min(count, Math.floor(room / tensor.elementSize()))))
    yield copyOf(layer);
}

/** Pieces of at most `most` elements, which together are the tensor in row-major order. */
export function* piecesOf(tensor: Tensor, most: number): Generator<Tensor> {
  for (const layer of layersOf(tensor)) yield* viewsOf(layer, most);
}

/** Takes the bytes of a file from front to back, in little-endian order. */
export class Sink {
  /** How many bytes have been written. */
  position = 0;
  private readonly pending = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  private pendingLength = 0;
  private staging: Buffer | undefined;
  private checksum: number | undefined;

  /** `output` must be done with the bytes when it returns. */
  constructor(private readonly output: (bytes: Uint8Array, position: number) => void) {}

  /** Text is written as UTF-8. */
  write(data: Uint8Array | string): this {
    const bytes = typeof data === "string" ? Buffer.from(data) : data;
    if (this.checksum !== undefined && bytes.length > 0) this.checksum = crc32(bytes, this.checksum);
    const isLarge = bytes.length > BUFFER_BYTES / 4;
    if (isLarge || this.pendingLength + bytes.length > BUFFER_BYTES) this.flush();
    if (isLarge) {
      this.output(bytes, this.position);
      advance(bytes.length);
    } else {
      this.pending.set(bytes, this.pendingLength);
      this.pendingLength += bytes.length;
    }
    this.position += bytes.length;
    return this;
  }

  /** A whole number in 1, 2, 4 or 8 bytes, signed or not. */
  integer(value: number, length: 1 | 2 | 4 | 8): this {
    const bytes = Buffer.allocUnsafe(8);
    bytes.writeBigInt64LE(BigInt(value));
    return this.write(bytes.subarray(0, length));
  }

  /** The elements in row-major order, whatever their strides, without a copy of the whole. */
  elements(tensor: Tensor): this {
    const staging = (this.staging ??= Buffer.allocUnsafeSlow(BUFFER_BYTES));
    for (const piece of piecesOf(tensor, BUFFER_BYTES / tensor.elementSize())) {
      copyRoutine(new HostArray(staging, piece.dtype, piece.sizes), piece);
      this.write(staging.subarray(0, piece.numel() * piece.elementSize()));
    }
    return this;
  }

  /** The CRC-32 of what `body` writes. */
  checksumOf(body: () => void): number {
    this.checksum = 0;
    body();
    const { checksum } = this;
    this.checksum = undefined;
    return checksum;
  }

  /** Replaces bytes that were written before. */
  patch(position: number, bytes: Uint8Array): void {
    const pendingStart = this.position - this.pendingLength;
    if (position >= pendingStart) return this.pending.set(bytes, position - pendingStart);
    this.flush();
    this.output(bytes, position);
  }

  flush(): void {
    const { pendingLength } = this;
    this.pendingLength = 0;
    this.output(this.pending.subarray(0, pendingLength), this.position - pendingLength);
    advance(pendingLength);
  }
}

/** What `write` writes, as one buffer, and what it returns. It cannot use `patch`. */
export function bytesWrittenBy<Result>(write: (sink: Sink) => Result): [Buffer, Result] {
  const pieces: Buffer[] = [];
  const sink = new Sink((bytes, position) => {
    if (position + bytes.length > LARGEST_ARRAY_BYTES)
      throw new RangeError("it is over the limit of 2 GiB for bytes in memory");
    checkMemoryFor(bytes.length);
    pieces.push(Buffer.from(bytes));
  });
  const result = write(sink);
  sink.flush();
  checkMemoryFor(sink.position);
  return [Buffer.concat(pieces), result];
}
