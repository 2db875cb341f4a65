// Complex arrays whose real and imaginary parts are stored apart.
import { ELEMENT_BYTES, isInteger } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { complex } from "../../torch/operations/complex.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { joined } from "../encoded/joined.ts";
import { unread, type StoredForm, type Unread } from "../members.ts";
import { inShape, widened } from "./values.ts";

/** An encoding costs more than so many numbers do. */
const FEWEST_JOINED = 1024;

/** The parts are contiguous, with one shape and their class's type. The result is contiguous too. */
export function complexOf(real: Tensor, imag: Tensor): Tensor | undefined {
  const width = ELEMENT_BYTES[real.dtype];
  if (isInteger(real.dtype) && width === 8) return undefined;
  const isSingle = real.dtype === "float32" || width <= 2;
  const [part, whole] = isSingle ? (["float32", "complex64"] as const) : (["float64", "complex128"] as const);
  const count = real.numel();
  if (count < FEWEST_JOINED) return complex(asType(real, part), asType(imag, part));
  const columns = [real, imag].map((each, column) => ({
    tensor: viewOf(widened(each, part), [count, 1], [1, 1]),
    start: [0, column],
  }));
  return new Tensor(joined([count, 2], part, columns).memory, whole, 0, real.sizes, real.strides);
}

/** For parts of which `complexOf` makes nothing. */
export function unreadComplex(
  real: Tensor,
  imag: Tensor,
  shape: readonly number[],
  stored?: StoredForm,
): Unread {
  const parts = { real: inShape(real, shape), imag: inShape(imag, shape) };
  return unread("no complex type holds 64-bit integers; use its members real and imag", parts, stored);
}
