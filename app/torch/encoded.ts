// Tensors whose elements are decoded as they are read. Operations need not know of them: the addon decodes a call's
// operands, and gives a storage memory of its own before a write. native/encoded/encoding.h has the mechanism.
import type { DType } from "../protocol/dtype.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { withLastStep } from "./fusion/fuse.ts";
import { checkSizes, contiguousStrides, type Sizes } from "./layout/shape.ts";
import { HostArray, entry } from "./native/entry.ts";
import { Memory } from "./native/memory.ts";
import { Tensor, allocate, viewOf } from "./tensor.ts";

const shapeRoutine = entry("findPieceShape", "Tensor! output, Tensor input, int bytes");
const decodeRoutine = entry("decodeStorage", "int handle");

/** `define` calls an entry that installs an encoding. It is not called for a tensor with no elements. */
export function encodedTensor(sizes: Sizes, dtype: DType, define: (target: number) => void): Tensor {
  checkSizes(sizes);
  if (elementCount(sizes) === 0) return allocate(sizes, dtype, "cpu");
  return new Tensor(Memory.encoded(define), dtype, 0, sizes, contiguousStrides(sizes));
}

/** The addon's arrays have at least one dimension. */
export const atLeastVector = (sizes: Sizes): Sizes => (sizes.length === 0 ? [1] : sizes);

/** Gives the tensor's whole storage memory of its own, if it is encoded. */
export function decodeNow({ memory }: Tensor): void {
  decodeRoutine(memory.handle);
}

/** The result of some element-wise operations, of which no element is computed until it is read. */
export function encodedResult(compose: () => Tensor): Tensor {
  return withLastStep(compose, (step) =>
    encodedTensor(step.sizes, step.dtype, (target) => step.encode(target, atLeastVector(step.sizes))),
  );
}

/** Whole chunks that take about so many bytes, or one if that takes more. The tensor has an element. */
export function pieceShapeOf(tensor: Tensor, bytes: number): number[] {
  const sizes = new Float64Array(tensor.ndim);
  shapeRoutine(new HostArray(sizes, "float64", [sizes.length]), tensor, bytes);
  return [...sizes];
}

/** For work to which order means nothing: views that have each element once, and follow the file's chunks. */
export function* piecesInFileOrder(tensor: Tensor, bytes: number): Generator<Tensor> {
  const order = [...tensor.sizes.keys()].sort(
    (a, b) => Math.abs(tensor.strides[b]) - Math.abs(tensor.strides[a]),
  );
  const [strides, whole] = [tensor.strides, tensor.sizes].map((values) => order.map((dim) => values[dim]));
  const most = pieceShapeOf(viewOf(tensor, whole, strides), bytes);
  function* from(dim: number, sizes: Sizes, offset: number): Generator<Tensor> {
    if (dim === whole.length) return void (yield viewOf(tensor, sizes, strides, offset));
    for (let start = 0; start < whole[dim]; start += most[dim])
      yield* from(
        dim + 1,
        [...sizes, Math.min(most[dim], whole[dim] - start)],
        offset + start * strides[dim],
      );
  }
  yield* from(0, [], tensor.offset);
}
