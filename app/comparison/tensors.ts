// How far one tensor is from another of its shape.
import { piecesOf } from "../formats/io/sink.ts";
import { isComplex } from "../protocol/dtype.ts";
import { torch } from "../torch/index.ts";
import { indexAt } from "../torch/layout/shape.ts";
import type { PublicTensor } from "../torch/methods.ts";

/** Large tensors are compared in pieces, so that the float64 temporaries stay small. */
const PIECE = 1 << 18;

export interface Difference {
  /** How many elements differ. NaN equals NaN here. */
  readonly count: number;
  /** |A - B| / |A| in the Euclidean norm, with |A| over A's finite elements. */
  readonly relative: number;
  /** The largest |a - b|, which is infinite where only one is NaN, and its first index. */
  readonly largest: number;
  readonly worst: readonly number[];
}

/** Scaled by the largest element, so that no square overflows or vanishes. */
function lengthOf(magnitudes: PublicTensor): number {
  const largest = Number(magnitudes.max());
  return largest === 0 || largest === Infinity ? largest : largest * Number(magnitudes.div(largest).norm());
}

const isWideInteger = ({ dtype }: PublicTensor): boolean => dtype === "int64" || dtype === "uint64";

/** The high and low halves of 64-bit integers, each of which a float64 holds exactly. */
function halvesOf(integers: PublicTensor): PublicTensor[] {
  const bits = integers.view("int64");
  const high = bits.bitwiseRightShift(32);
  return [integers.dtype === "uint64" ? high.bitwiseAnd(0xffffffff) : high, bits.bitwiseAnd(0xffffffff)].map(
    (half) => half.double(),
  );
}

/** |a - b| for each element, in float64. It is 0 only where the two are the same. */
function distances(a: PublicTensor, b: PublicTensor): PublicTensor {
  if (isComplex(a.dtype) || isComplex(b.dtype)) {
    const [x, y] = [a.to("complex128"), b.to("complex128")];
    return distances(x.real, y.real).hypot(distances(x.imag, y.imag));
  }
  if (isWideInteger(a) && isWideInteger(b)) {
    const [[aHigh, aLow], [bHigh, bLow]] = [halvesOf(a), halvesOf(b)];
    return aLow
      .sub(bLow)
      .add(aHigh.sub(bHigh), 2 ** 32)
      .abs();
  }
  const [x, y] = [a.double(), b.double()];
  const same = x.eq(y).logicalOr(x.isnan().logicalAnd(y.isnan()));
  return x.sub(y).abs().nanToNum(Infinity, Infinity).maskedFill(same, 0);
}

function finiteMagnitudes(tensor: PublicTensor): PublicTensor {
  return (isComplex(tensor.dtype) ? tensor.to("complex128") : tensor.double()).abs().nanToNum(0, 0);
}

export function differenceOf(a: PublicTensor, b: PublicTensor): Difference {
  const others = piecesOf(b, PIECE);
  let [count, length, distance, largest, worst, position] = [0, 0, 0, 0, 0, 0];
  for (const each of a.numel() === 0 ? [] : piecesOf(a, PIECE)) {
    const [piece, other] = [each, others.next().value] as PublicTensor[];
    const apart = distances(piece, other);
    const most = Number(apart.max());
    if (most > largest) [largest, worst] = [most, position + Number(apart.argmax())];
    count += Number(torch.countNonzero(apart));
    distance = Math.hypot(distance, lengthOf(apart));
    length = Math.hypot(length, lengthOf(finiteMagnitudes(piece)));
    position += piece.numel();
  }
  return {
    count,
    relative: count === 0 ? 0 : distance / length,
    largest,
    worst: count === 0 ? [] : indexAt(worst, a.shape),
  };
}
