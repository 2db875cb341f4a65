import "../library/torch.ts";
import { isComplex } from "../protocol/dtype.ts";
import { asType } from "../torch/elements/copy.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { sub } from "../torch/operations/arithmetic.ts";
import type { Tensor } from "../torch/tensor.ts";

const isWideInteger = ({ dtype }: Tensor): boolean => dtype === "int64" || dtype === "uint64";

/** The high and low halves of 64-bit integers, each of which a float64 holds exactly. */
function halvesOf(integers: Tensor): PublicTensor[] {
  const bits = (integers as PublicTensor).view("int64");
  const high = bits.bitwiseRightShift(32);
  return [integers.dtype === "uint64" ? high.bitwiseAnd(0xffffffff) : high, bits.bitwiseAnd(0xffffffff)].map(
    (half) => half.double(),
  );
}

/** A - B as an operand gives it: in float64 or complex128, and rounded only once. */
export function subtract(a: Tensor, b: Tensor): Tensor {
  if (isWideInteger(a) && isWideInteger(b)) {
    const [[aHigh, aLow], [bHigh, bLow]] = [halvesOf(a), halvesOf(b)];
    return aLow.sub(bLow).add(aHigh.sub(bHigh), 2 ** 32);
  }
  const dtype = isComplex(a.dtype) || isComplex(b.dtype) ? "complex128" : "float64";
  return sub(asType(a, dtype), asType(b, dtype));
}
