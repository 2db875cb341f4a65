import { expect } from "vitest";
import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, expectSame, floats, halves, longs } from "../../testing/tensors.ts";
import { expectNear, expectOrthonormalColumns, flipped, testMatrices } from "../testing/matrices.ts";
import * as family from "./singular-values.ts";

describeFamily(family, {
  svd: [
    gives([doubles([0, 2, 0], [3, 0, 0])], ({ U, S, Vh }) => {
      expectSame([U.abs(), S, Vh.abs()], [doubles([0, 1], [1, 0]), doubles([3, 2]), torch.eye(3)]);
    }),
    gives([counting(2, 0)], [torch.eye(2), doubles([]), counting(0, 0)]),
    refuses([doubles([[1, Infinity]])], "the matrix holds NaN or infinity"),
  ],
  svdvals: [
    gives([longs([[3, 4]])], doubles([5])),
    gives([doubles([[3e300, 4e300]])], doubles([5e300])),
    gives([halves([[3, 4]])], halves([5])),
    refuses([floats([[1]], [[NaN]])], "matrix [1] of the batch holds NaN"),
    refuses([counting(2)], "expected a matrix"),
  ],
});

testMatrices("U, S and Vh multiply to the matrix", (matrices) => {
  const { U, S, Vh } = torch.linalg.svd(matrices, false);
  expectNear(U.mul(S.unsqueeze(-2)).matmul(Vh), matrices);
  expectNear(torch.linalg.svdvals(matrices), S);
  const full = torch.linalg.svd(matrices);
  expect([full.U.size(-1), full.Vh.size(-2)]).toEqual(matrices.shape.slice(-2));
  for (const vectors of [U, flipped(Vh), full.U, full.Vh]) expectOrthonormalColumns(vectors);
});
