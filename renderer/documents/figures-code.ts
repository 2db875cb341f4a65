// The functions that inserted code declares to give the engine's figures. They go piece by piece, so that no tensor is
// converted whole.

const PIECES = `const piecesOf = (tensor) => tensor.reshape(-1).split(2 ** 22);
const sum = (items, term) => items.reduce((total, item) => total + Number(term(item)), 0);`;

/** `statisticsOf(tensors)` takes their elements together. A complex one counts by its magnitudes. */
export const STATISTICS_CODE = `${PIECES}
// Min, max, mean, std and norm are of the finite elements.
function statisticsOf(tensors) {
  const pieces = tensors.flatMap(piecesOf);
  const real = (x) => (x.dtype.startsWith("complex") ? x.to("complex128").abs() : x);
  const finite = (x) => x.maskedSelect(x.isfinite());
  const total = (of) => sum(pieces, (piece) => of(real(piece)).sum().item());
  const count = total((x) => x.isfinite());
  const mean = total((x) => finite(x).double()) / count;
  const ends = pieces.flatMap((piece) => {
    const x = finite(real(piece));
    return x.numel() > 0 ? [x.min().item(), x.max().item()] : [];
  });
  return {
    elements: sum(tensors, (x) => x.numel()),
    nan: total((x) => x.isnan()),
    positiveInfinity: total((x) => x.eq(Infinity)),
    negativeInfinity: total((x) => x.eq(-Infinity)),
    min: count > 0 ? ends.reduce((a, b) => (b < a ? b : a)) : NaN,
    max: count > 0 ? ends.reduce((a, b) => (b > a ? b : a)) : NaN,
    mean,
    std: count > 1 ? Math.sqrt(total((x) => (finite(x).double() - mean).square()) / (count - 1)) : NaN,
    norm: Math.sqrt(total((x) => finite(x).double().square())),
    zeros: total((x) => x.eq(0)),
  };
}`;

/** `compare(a, b, atol, rtol)` gives the sums over the pieces of two tensors, and `differenceOf` the figures of any sums. */
export const DIFFERENCE_CODE = `${PIECES}
function compare(first, second, atol = 0, rtol = 0) {
  const isComplex = (first.dtype + second.dtype).includes("complex");
  // A row of real parts, and one of imaginary parts if there are any.
  const parts = (x) =>
    isComplex ? torch.stack([x.to("complex128").real, x.to("complex128").imag]) : x.double().unsqueeze(0);
  const others = piecesOf(second);
  return piecesOf(first).filter((piece) => piece.numel() > 0).map((piece, at) => {
    const a = parts(piece), b = parts(others[at]);
    // NaN equals NaN, and is infinitely far from any number.
    const gap = (a - b).nanToNum(Infinity, Infinity, Infinity).maskedFill(torch.isclose(a, b, 0, 0, true), 0).norm(2, 0);
    const x = a.nanToNum(0, 0, 0), y = b.nanToNum(0, 0, 0);
    const [distance, normA, normB, dot, largest, outside] = [
      gap.norm(), x.norm(), y.norm(), x.mul(y).sum(), gap.max(), gap.gt(y.norm(2, 0).mul(rtol).add(atol)).sum(),
    ].map(Number);
    return { distance, normA, normB, dot, largest, outside };
  });
}
function differenceOf(sums) {
  const [distance, normA, normB] = ["distance", "normA", "normB"].map((key) =>
    sums.reduce((norm, each) => Math.hypot(norm, each[key]), 0));
  return {
    relative: distance && distance / normA,
    cosine: distance < Infinity ? sum(sums, (each) => each.dot) / normA / normB : NaN,
    distance,
    largest: sums.reduce((most, each) => Math.max(most, each.largest), 0),
    outside: sum(sums, (each) => each.outside),
  };
}`;
