// How a reader gives a tensor that is decoded on demand. The files beside this one each describe a kind of encoding.
// Their inputs are tensors, which may be encoded in turn, so a format's steps compose.
//
// A small tensor is decoded as its file is read, which makes each later use quicker and frees it from the file.
import type { DType } from "../../protocol/dtype.ts";
import { decodeNow, encodedResult, encodedTensor } from "../../torch/encoded.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { faultOf } from "../../torch/native/addon.ts";
import { HostArray } from "../../torch/native/entry.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { withCleanup } from "../io/cleanup.ts";

const LARGEST_EAGER = 4 << 20;
const MOST_EAGER_IN_FILE = 32 << 20;

let mostEager = MOST_EAGER_IN_FILE;
let eagerBytesLeft = 0;

function withAllowance<Result>(bytes: number, body: () => Result): Result {
  const outer = eagerBytesLeft;
  eagerBytesLeft = bytes;
  return withCleanup(() => (eagerBytesLeft = outer), body);
}

/** For one call of `load`, with all the files that it opens. */
export const withEagerAllowance = <Result>(read: () => Result): Result => withAllowance(mostEager, read);

/** Nothing that `make` gives is decoded early. This is for a small tensor whose elements are spread over a large file. */
export const onDemand = <Result>(make: () => Result): Result => withAllowance(0, make);

/** For tests, so that small files take the path of large ones. */
export function withNothingEager<Result>(body: () => Result): Result {
  mostEager = 0;
  return withCleanup(() => (mostEager = MOST_EAGER_IN_FILE), body);
}

/** It throws if the tensor is small and damaged. */
export function decodeIfSmall(tensor: Tensor): Tensor {
  const bytes = tensor.numel() * tensor.elementSize();
  if (bytes > Math.min(LARGEST_EAGER, eagerBytesLeft)) return tensor;
  eagerBytesLeft -= bytes;
  decodeNow(tensor);
  return tensor;
}

/** One with a damaged chunk stays encoded, so that its other chunks and the file's other members can be read. */
function decodeIfSound(tensor: Tensor): Tensor {
  try {
    return decodeIfSmall(tensor);
  } catch (error) {
    if (faultOf(error) === "file") return tensor;
    throw error;
  }
}

/** A contiguous tensor. `define` calls an entry that installs an encoding, unless there are no elements. */
export function lazyTensor(sizes: Sizes, dtype: DType, define: (target: number) => void): Tensor {
  return decodeIfSound(encodedTensor(sizes, dtype, define));
}

/**
 * The result of element-wise operations, as in `computed(() => add(mul(to(stored, "float32"), scale), offset))`.
 * They may broadcast, and have up to 7 tensors, 16 numbers and 32 steps in all. Anything else that `compose` does, such
 * as `asType` or a complex type, computes the steps so far in full. Compose in the file's order, and permute afterwards.
 */
export function computed(compose: () => Tensor): Tensor {
  return decodeIfSound(encodedResult(compose));
}

/** What an encoding calls itself in an error. */
export const nameArgument = (name: string): HostArray => new HostArray(Buffer.from(name));
