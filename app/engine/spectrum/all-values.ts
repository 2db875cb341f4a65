// All the singular values, by orthogonal steps alone, so that each is right to within float64's rounding of the largest.
// The eigenvalues of AᵀA would lose all that lie below 1e-8 of it.
//
// LAPACK's own routine cannot be stopped, and waits for memory. So a tall matrix is first folded into its QR
// decomposition's triangle, that is brought to a band by products, and only the band is chased down to two diagonals.
import { torch } from "../../library/torch.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import { entry } from "../../torch/native/entry.ts";
import type { Report, TallMatrix } from "./tall-matrix.ts";

const chaseBand = entry("chaseBand", "Tensor! band, int first, int end");
const bidiagonalValues = entry("bidiagonalValues", "Tensor! diagonal, Tensor! above");

const BAND_WIDTH = 32;
const PANEL_WIDTH = 64;
const PIECE_ELEMENTS = 1 << 19;
const SWEEPS_PER_REPORT = 64;
/** A matrix up to this many times as tall as it is wide is quicker to read whole than to fold. */
const TALLEST_UNFOLDED = 1.25;
/** Chasing one element of the square takes about as long as this many operations of a product. */
const CHASE_COST = 3000;

const zeros = (...shape: number[]): PublicTensor => torch.zeros(shape, { dtype: "float64" });
const from = (matrix: PublicTensor, dim: number, start: number): PublicTensor =>
  matrix.narrow(dim, start, matrix.size(dim) - start);

/** In pieces whose products stay in the cache, where `addmm_` would make a whole one. */
function subtractProduct(target: PublicTensor, left: PublicTensor, right: PublicTensor): void {
  const [rows, columns] = target.shape;
  const step = Math.ceil(PIECE_ELEMENTS / columns);
  for (let start = 0; start < rows; start += step) {
    const count = Math.min(step, rows - start);
    target.narrow(0, start, count).sub_(left.narrow(0, start, count).matmul(right));
  }
}

/** A panel is QR, where Q is I - V T Vᵀ, with V the `vectors` and T the `weights`. */
function factor(panel: PublicTensor): Record<"vectors" | "weights" | "triangle", PublicTensor> {
  const [packed, scales] = torch.geqrf(panel);
  const count = scales.numel();
  const vectors = packed.narrow(1, 0, count).tril(-1);
  vectors.diagonal().fill_(1);
  const overlaps = vectors.t().matmul(vectors).mul(scales.unsqueeze(1));
  const weights = torch.linalg.solveTriangular(overlaps, scales.diag(), { upper: true, unitriangular: true });
  return { vectors, weights, triangle: packed.narrow(0, 0, count).triu() };
}

/** Makes `triangle` the R of itself with `block` below it, and destroys the block. */
function fold(triangle: PublicTensor, block: PublicTensor): void {
  const size = triangle.size(0);
  for (let start = 0; start < size; start += PANEL_WIDTH) {
    const width = Math.min(PANEL_WIDTH, size - start);
    const rows = triangle.narrow(0, start, width);
    const corner = rows.narrow(1, start, width);
    const found = factor(torch.cat([corner, block.narrow(1, start, width)]));
    corner.copy_(found.triangle);
    if (start + width === size) return;
    // The corner was a triangle, so the vectors start with an identity.
    const vectors = from(found.vectors, 0, width);
    const [top, bottom] = [from(rows, 1, start + width), from(block, 1, start + width)];
    const change = found.weights.t().matmul(top.addmm(vectors.t(), bottom));
    top.sub_(change);
    subtractProduct(bottom, vectors, change);
  }
}

/** An upper band with the matrix's singular values, as `chaseBand` takes it. It destroys the matrix. */
function bandOf(matrix: PublicTensor, report: Report): PublicTensor {
  const size = matrix.size(1);
  const band = zeros(size, 3 * BAND_WIDTH);
  const put = (row: number, column: number, part: PublicTensor): void =>
    void band
      .asStrided(part.shape, [3 * BAND_WIDTH - 1, 1], row * (3 * BAND_WIDTH - 1) + column + BAND_WIDTH)
      .copy_(part);
  for (let start = 0; start < size; start += BAND_WIDTH) {
    const width = Math.min(BAND_WIDTH, size - start);
    const rows = from(matrix, 0, start);
    const left = factor(rows.narrow(1, start, width));
    put(start, start, left.triangle);
    if (start + width === size) break;
    const rest = from(rows, 1, start + width);
    const change = left.weights.t().matmul(left.vectors.t().matmul(rest));
    const right = factor(
      rest
        .narrow(0, 0, width)
        .sub(left.vectors.narrow(0, 0, width).matmul(change))
        .t(),
    );
    put(start, start + width, right.triangle.t());
    // The reflections from both sides are applied in one write.
    const [below, vectors] = [from(rest, 0, width), from(left.vectors, 0, width)];
    const across = below
      .matmul(right.vectors)
      .sub(vectors.matmul(change.matmul(right.vectors)))
      .matmul(right.weights);
    subtractProduct(below, torch.cat([vectors, across], 1), torch.cat([change, right.vectors.t()]));
    report(1 - (1 - (start + width) / size) ** 3);
  }
  return band;
}

function valuesOfBand(band: PublicTensor, report: Report): PublicTensor {
  const size = band.size(0);
  for (let first = 0; first < size; first += SWEEPS_PER_REPORT) {
    report(1 - (1 - first / size) ** 2);
    chaseBand(band, first, Math.min(first + SWEEPS_PER_REPORT, size));
  }
  const [diagonal, above] = [0, 1].map((offset) => band.select(1, BAND_WIDTH + offset).contiguous());
  bidiagonalValues(diagonal, above.narrow(0, 0, size - 1));
  return diagonal;
}

export function allValues(matrix: TallMatrix, report: Report): PublicTensor {
  const { rows, columns } = matrix;
  const folds = rows > TALLEST_UNFOLDED * columns;
  const [reading, banding] = [folds ? 2 * rows : 0, (8 / 3) * columns];
  const stage = (before: number, cost: number): Report => {
    return (fraction) => report((before + fraction * cost) / (reading + banding + CHASE_COST));
  };
  const held = zeros(folds ? columns : rows, columns);
  let start = 0;
  for (const block of matrix.blocks(stage(0, reading))) {
    if (folds) fold(held, block);
    else held.narrow(0, start, block.size(0)).copy_(block);
    start += block.size(0);
  }
  return valuesOfBand(bandOf(held, stage(reading, banding)), stage(reading + banding, CHASE_COST));
}
