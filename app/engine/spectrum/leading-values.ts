// The largest singular values, by subspace iteration. Each pass multiplies an orthonormal basis Q by AᵀA. The singular
// values of AQ are never above A's own, and the residual of each bounds how far it can be from one of them.
import { torch } from "../../library/torch.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import type { Report, TallMatrix } from "./tall-matrix.ts";

/** The last of a subspace's values converge slowest, so it has this many more than are given. */
const SPARE_VECTORS = 16;
const TOLERANCE = 1e-7;

/** A square is within its residual r of a true one, and within r² / gap if the others are known to lie that far off. */
function finalAmong(squares: readonly number[], residuals: readonly number[], rows: number): boolean[] {
  return squares.map((square, at) => {
    // Even a random direction would have found more, had there been anything above rounding left.
    if (square <= squares[0] * rows * Number.EPSILON ** 2) return true;
    const distanceTo = (other: number): number => Math.abs(squares[other] - square) - residuals[other];
    const gap =
      at + 1 < squares.length ? Math.min(distanceTo(at + 1), at > 0 ? distanceTo(at - 1) : Infinity) : 0;
    return residuals[at] * (gap > residuals[at] ? residuals[at] / gap : 1) <= 2 * TOLERANCE * square;
  });
}

/** The values from one pass, which of them are final, and the basis for the next. */
function pass(
  matrix: TallMatrix,
  basis: PublicTensor,
  report: Report,
): [PublicTensor, boolean[], PublicTensor] {
  const image = torch.zerosLike(basis);
  let triangle = basis.narrow(0, 0, 0);
  for (const block of matrix.blocks(report)) {
    const product = block.matmul(basis);
    image.addmm_(block.t(), product);
    triangle = torch.linalg.qr(torch.cat([triangle, product]), { mode: "r" }).R;
  }
  const { S: values, Vh: rotation } = torch.linalg.svd(triangle);
  const [turned, squares] = [image.matmul(rotation.t()), values.square()];
  const residuals = torch.linalg.vectorNorm(turned.sub(basis.matmul(rotation.t()).mul(squares)), { dim: 0 });
  const areFinal = finalAmong(squares.tolist() as number[], residuals.tolist() as number[], matrix.rows);
  return [values, areFinal, torch.linalg.qr(turned).Q];
}

export function leadingValues(
  matrix: TallMatrix,
  count: number,
  mostPasses: number,
  report: Report,
): { values: PublicTensor; finalCount: number } {
  const width = Math.min(count + SPARE_VECTORS, matrix.columns);
  const generator = new torch.Generator().manualSeed(0);
  let basis = torch.linalg.qr(torch.randn([matrix.columns, width], { dtype: "float64", generator })).Q;
  for (let done = 1; ; done++) {
    const [values, areFinal, next] = pass(matrix, basis, (fraction) =>
      report((done - 1 + fraction) / mostPasses),
    );
    const finalCount = width === matrix.columns ? width : [...areFinal, false].indexOf(false);
    const isSettled = finalCount >= Math.min(count, width);
    if (isSettled || done === mostPasses) return { values, finalCount };
    basis = next;
  }
}
