// The classes that `torch` has from the start.
import { Generator as GeneratorClass } from "../random/generator.ts";
import { callable } from "./callable.ts";
import { storageClass } from "./storage-classes.ts";
import { tensorClass } from "./tensor-classes.ts";
import { Timer as TimerClass } from "./timer.ts";

/**
 * Makes a tensor of the default type: zeros of a size, a copy of nested arrays, or a view of a tensor, a
 * storage or `{ cdata }`. Every tensor is an instance of it.
 * @example torch.Tensor(1, 2) // [[0, 0]]
 * @example torch.Tensor(torch.DoubleStorage([1, 2, 3]), 0, [2], [2]) // [1, 3]
 */
export const Tensor = tensorClass();
/** `Tensor` for bool. */
export const BoolTensor = tensorClass("bool");
/** `Tensor` for uint8. */
export const ByteTensor = tensorClass("uint8");
/** `Tensor` for int8. */
export const CharTensor = tensorClass("int8");
/** `Tensor` for int16. */
export const ShortTensor = tensorClass("int16");
/** `Tensor` for int32. */
export const IntTensor = tensorClass("int32");
/** `Tensor` for int64. */
export const LongTensor = tensorClass("int64");
/** `Tensor` for float16. */
export const HalfTensor = tensorClass("float16");
/** `Tensor` for bfloat16. */
export const BFloat16Tensor = tensorClass("bfloat16");
/** `Tensor` for float32. */
export const FloatTensor = tensorClass("float32");
/** `Tensor` for float64. */
export const DoubleTensor = tensorClass("float64");

/**
 * Makes a storage of the default type: zeros of a size, a copy of a list, or a window `(storage, offset,
 * size)`. `Storage.fromFile(filename, shared?, size?)` maps a file: with `shared`, writes reach it, and a
 * `size` creates or lengthens it.
 * @example torch.Storage([1, 2])[1] // 2
 */
export const Storage = storageClass();
/** `Storage` for bool. */
export const BoolStorage = storageClass("bool");
/** `Storage` for uint8. */
export const ByteStorage = storageClass("uint8");
/** `Storage` for int8. */
export const CharStorage = storageClass("int8");
/** `Storage` for int16. */
export const ShortStorage = storageClass("int16");
/** `Storage` for int32. */
export const IntStorage = storageClass("int32");
/** `Storage` for int64. */
export const LongStorage = storageClass("int64");
/** `Storage` for float16. */
export const HalfStorage = storageClass("float16");
/** `Storage` for bfloat16. */
export const BFloat16Storage = storageClass("bfloat16");
/** `Storage` for float32. */
export const FloatStorage = storageClass("float32");
/** `Storage` for float64. */
export const DoubleStorage = storageClass("float64");

/**
 * Makes a stream of random numbers of its own, to pass as `{ generator }`.
 * @example torch.Generator().manualSeed(5).initialSeed() // 5
 */
export const Generator = callable("Generator", GeneratorClass);

/**
 * Makes a stopwatch, and starts it.
 * @example torch.Timer().time().real < 1 // true
 */
export const Timer = callable("Timer", TimerClass);
