import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { ELEMENT_BYTES, type DType } from "../protocol/dtype.ts";
import { checkSizes, countOf, type Sizes } from "../torch/layout/shape.ts";
import { call, routine } from "../torch/native/call.ts";
import { allocate, type Tensor } from "../torch/tensor.ts";

const readFileRoutine = routine("readFile");

/** A file open for reading. Every read is checked against its size before anything is allocated. */
export class SourceFile {
  private constructor(
    private readonly descriptor: number,
    readonly size: number,
  ) {}

  static use<Result>(path: string, body: (file: SourceFile) => Result): Result {
    const descriptor = openSync(path, "r");
    try {
      const status = fstatSync(descriptor);
      if (!status.isFile()) throw new Error("it is not a file");
      return body(new SourceFile(descriptor, status.size));
    } finally {
      closeSync(descriptor);
    }
  }

  /** `what` names the part, for the error. */
  checkHas(position: number, length: number, what: string): void {
    if (position + length <= this.size) return;
    throw new Error(
      `the file is cut short: ${what} needs ${position + length} bytes, but it has ${this.size}`,
    );
  }

  readBytes(position: number, length: number, what: string): Buffer {
    this.checkHas(position, length, what);
    const bytes = Buffer.alloc(length);
    readSync(this.descriptor, bytes, 0, length, position);
    return bytes;
  }

  /** Reads straight into native storage, because a JavaScript buffer cannot hold a large tensor. */
  readTensor(position: number, sizes: Sizes, dtype: DType, what: string): Tensor {
    checkSizes(sizes);
    this.checkHas(position, countOf(sizes) * ELEMENT_BYTES[dtype], what);
    const tensor = allocate(sizes, dtype);
    call().tensor(tensor).number(this.descriptor).number(position).run(readFileRoutine);
    return tensor;
  }
}
