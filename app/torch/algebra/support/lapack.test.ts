import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { watchStopFlag } from "../../host.ts";
import { torch } from "../../../library/torch.ts";
import { allocate } from "../../tensor.ts";
import { anyEntry } from "../../testing/entries.ts";
import { counting } from "../../testing/tensors.ts";
import { allocateMatrices, lapack } from "./lapack.ts";

test("a matrix that LAPACK cannot count is refused before it is copied", () => {
  const huge = torch.ones(1).expand(50_000, 50_000);
  for (const name of ["inv", "svd", "qr", "eigh", "eig", "lu", "cholesky"])
    expect(() => torch.linalg[name](huge)).toThrow("32-bit integers");
});

test("the first failure in a batch is named, whichever thread met it", () => {
  const matrices = torch.ones(5000, 1, 1);
  for (const index of [4000, 2499, 2500]) matrices.select(0, index).zero_();
  expect(() => torch.linalg.inv(matrices)).toThrow("matrix [2499] of the batch");
});

test("a failure leaves the target as it was", () => {
  const out = counting(2, 1, 1);
  expect(() => torch.linalg.cholesky(torch.tensor([[[4]], [[-1]]]), { out })).toThrow(
    "not positive definite",
  );
  expect(out.tolist()).toEqual([[[0]], [[1]]]);
});

test("the addon checks each operand's shape, strides and type", () => {
  const factor = lapack(anyEntry("luFactor"));
  const matrices = allocateMatrices([2], [3, 3], "float64", "cpu", true);
  const pivots = allocate([2, 3], "int32", "cpu");
  expect(() => factor(matrices, allocate([2, 2], "int32", "cpu"))).toThrow("shapes do not match");
  expect(() => factor(matrices, allocate([3, 3], "int32", "cpu"))).toThrow("batches do not match");
  expect(() => factor(matrices, allocate([2, 3], "int64", "cpu"))).toThrow(
    "expected pivots to be a torch.IntTensor",
  );
  expect(() => factor(counting(2, 3, 3), pivots)).toThrow("cannot read these strides");
  expect(() => factor(counting(3), pivots)).toThrow("too few dimensions");
});

test("a stop is heard in the middle of a batch", async () => {
  const flags = new Int32Array(new SharedArrayBuffer(8));
  watchStopFlag(flags);
  // Memory is taken only as it is written, and the whole would take many seconds to solve.
  const triangles = allocateMatrices([], [4000, 4000], "float64", "cpu", true).expand(20_000, 4000, 4000);
  const sides = allocateMatrices([20_000], [4000, 1], "float64", "cpu", true);
  const stopper = new Worker(
    `const { workerData: flags } = require("node:worker_threads");
     Atomics.wait(flags, 1, 0, 200);
     Atomics.store(flags, 0, 1);`,
    { eval: true, workerData: flags },
  );
  await once(stopper, "online");
  const solve = () => lapack(anyEntry("solveTriangular"))(sides, triangles, true, false, true);
  expect(solve).toThrow(expect.objectContaining({ name: "Stopped" }));
  flags[0] = 0;
});
