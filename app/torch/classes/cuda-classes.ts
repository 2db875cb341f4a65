// The classes under `torch.cuda`. Each makes its tensors on the first GPU, unless it views one that is on another.
import { tensorClass } from "./tensor-classes.ts";

/** `torch.BoolTensor` on a GPU. */
export const BoolTensor = tensorClass("bool", true);
/** `torch.ByteTensor` on a GPU. */
export const ByteTensor = tensorClass("uint8", true);
/** `torch.CharTensor` on a GPU. */
export const CharTensor = tensorClass("int8", true);
/** `torch.ShortTensor` on a GPU. */
export const ShortTensor = tensorClass("int16", true);
/** `torch.IntTensor` on a GPU. */
export const IntTensor = tensorClass("int32", true);
/** `torch.LongTensor` on a GPU. */
export const LongTensor = tensorClass("int64", true);
/** `torch.HalfTensor` on a GPU. */
export const HalfTensor = tensorClass("float16", true);
/** `torch.BFloat16Tensor` on a GPU. */
export const BFloat16Tensor = tensorClass("bfloat16", true);
/** `torch.FloatTensor` on a GPU. */
export const FloatTensor = tensorClass("float32", true);
/** `torch.DoubleTensor` on a GPU. */
export const DoubleTensor = tensorClass("float64", true);
