// Each matrix here is large enough for native/linalg/blocked.h to cut it up.
import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { dominant, expectNear, flipped } from "../testing/matrices.ts";

const { linalg } = torch;
const random = (...shape) => (torch.manualSeed(1), torch.randn(shape));

test.each([
  [1801, 1801],
  [40_001, 131],
  [131, 40_001],
  [5_000_001, 3],
])("LU of %i by %i", (rows, columns) => {
  const matrix = random(rows, columns);
  const [packed, pivots] = linalg.luFactor(matrix);
  const count = Math.min(rows, columns);
  const lower = packed.narrow(1, 0, count).tril(-1).add(torch.eye(rows, count));
  pivots.tolist().forEach((pivot, row) => {
    const [first, second] = [matrix.select(0, row), matrix.select(0, pivot - 1)];
    const kept = first.clone();
    first.copy_(second);
    second.copy_(kept);
  });
  expect(lower.abs().max().item()).toBe(1);
  expectNear(lower.matmul(packed.narrow(0, 0, count).triu()), matrix);
});

test.each([
  [1701, 1703],
  [301, 50_001],
])("solving %i equations for %i sides, with the matrix and its transpose", (order, count) => {
  const [matrix, sides] = [random(order, order), random(order, count)];
  const factors = linalg.luFactor(matrix);
  expectNear(matrix.matmul(linalg.luSolve(...factors, sides)), sides, 1e-7);
  expectNear(flipped(matrix).matmul(linalg.luSolve(...factors, sides, { adjoint: true })), sides, 1e-7);
});

test("Cholesky, and solving with its factor", () => {
  const noise = random(3601, 3601);
  const matrix = dominant(noise.add(flipped(noise)));
  const factor = linalg.cholesky(matrix);
  const probe = random(3601, 400);
  expectNear(factor.matmul(flipped(factor).matmul(probe)), matrix.matmul(probe));
  expectNear(factor.matmul(linalg.solveTriangular(factor, probe, { upper: false })), probe);
});

test("a failure in the second half is reported at its place in the whole", () => {
  const matrix = torch.eye(2200);
  matrix.select(0, 2000).fill_(0);
  expect(() => linalg.inv(matrix)).toThrow("element 2000 of");
  expect(() => linalg.cholesky(matrix)).toThrow("2001");
});

test("a thin product that is cut up for its size in memory", () => {
  const matrix = torch.ones([9001, 9001], { dtype: "float32" });
  const vector = torch.arange(9001).remainder(3).float();
  expect(matrix.mv(vector).eq(9000).all()).toBe(true);
  expect(flipped(matrix).mv(vector).eq(9000).all()).toBe(true);
});
