// Random matrices, and the checks that decompositions share.
import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";

export const flipped = (matrices) => matrices.transpose(-2, -1);

/** Compares shapes exactly, and values to a precision that allows for rounding in a product of factors. */
export function expectNear(actual, expected, tolerance = actual.dtype === "float32" ? 1e-3 : 1e-9) {
  expect(actual.shape).toEqual(expected.shape);
  if (expected.numel() === 0) return;
  const scale = 1 + torch.linalg.vectorNorm(expected, Infinity).item();
  expect(actual.dist(expected, Infinity).item()).toBeLessThanOrEqual(tolerance * scale);
}

export function expectOrthonormalColumns(matrices) {
  const products = flipped(matrices).matmul(matrices);
  expectNear(products, torch.eye(matrices.size(-1)).expand(products.shape));
}

const SQUARE = [
  [0, 0],
  [0, 3, 3],
  [1, 1],
  [2, 3, 4, 4],
  [300, 5, 5],
  [2, 150, 150],
];
const OBLONG = [
  [0, 3],
  [3, 0],
  [1, 4],
  [2, 7, 3],
  [2, 3, 7],
  [200, 70],
  [70, 200],
];

function overShapes(shapes) {
  return (name, body) =>
    test.each(shapes.flatMap((shape) => ["float32", "float64"].map((dtype) => [dtype, shape])))(
      `${name}, for %s %j`,
      (dtype, shape) => {
        torch.manualSeed(1);
        body(torch.randn(shape, { dtype }));
      },
    );
}

/** Runs a test on random matrices: empty, batched, and large enough for LAPACK to work in blocks. */
export const testSquareMatrices = overShapes(SQUARE);
export const testMatrices = overShapes([...SQUARE, ...OBLONG]);

/** Makes square matrices well conditioned. */
export function dominant(matrices) {
  const order = matrices.size(-1);
  return matrices.add(torch.eye(order, { dtype: matrices.dtype }).mul(order + 5));
}

export const positiveDefinite = (matrices) => dominant(matrices.matmul(flipped(matrices)));
