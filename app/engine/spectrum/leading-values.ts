// The largest singular values, by subspace iteration. Each pass multiplies an orthonormal basis Q by AᵀA. The singular
// values of AQ are never above A's own, and the residual of each bounds how far it can be from one of them.
import { torch } from "../../library/torch.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import type { Report, TallMatrix } from "./tall-matrix.ts";

/** The last of a subspace's values converge slowest, so it has this many more than are given. */
const SPARE_VECTORS = 16;
const TOLERANCE = 1e-6;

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
  const areFinal = residuals.le(squares.mul(2 * TOLERANCE)).tolist() as boolean[];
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
