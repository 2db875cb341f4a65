import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, halves, ints, longs } from "../../testing/tensors.ts";
import { expectNear, expectOrthonormalColumns, testMatrices } from "../testing/matrices.ts";
import * as family from "./lu.ts";

const matrix = doubles([1, 3], [2, 4]);
const packed = doubles([2, 4], [0.5, 1]);

describeFamily(family, {
  lu: [
    gives([matrix], [doubles([0, 1], [1, 0]), doubles([1, 0], [0.5, 1]), doubles([2, 4], [0, 1])]),
    gives([halves([[0]])], [halves([[1]]), halves([[1]]), halves([[0]])]),
    refuses([counting(2)], "expected a matrix"),
    refuses([matrix, { pivot: false }], "always pivoted"),
  ],
  luFactor: [
    gives([matrix], [packed, ints([2, 2])]),
    refuses([doubles([1, 2], [2, 4])], "the matrix is singular"),
  ],
  luSolve: [
    gives([packed, ints([2, 2]), doubles([7], [10])], doubles([1], [2])),
    gives([packed, longs([2, 2]), doubles([5], [11]), { adjoint: true }], doubles([1], [2])),
    gives([packed, ints([2, 2]), doubles([[5, 11]]), { left: false }], doubles([[1, 2]])),
    refuses([packed, ints([0, 2]), counting(2, 1)], "counted from 1"),
    refuses([packed, ints([3, 2]), counting(2, 1)], "counted from 1"),
    refuses([packed, ints([2]), counting(2, 1)], "pivots of shape [2]"),
    refuses([packed, doubles([2, 2]), counting(2, 1)], "integer pivots"),
    refuses([counting(2, 2), ints([1, 2]), counting(2, 1)], "singular"),
  ],
});

testMatrices("P, L and U multiply to the matrix", (matrices) => {
  const { P, L, U } = torch.linalg.lu(matrices);
  expectNear(P.matmul(L).matmul(U), matrices);
  expectOrthonormalColumns(P);
  expectNear(L.tril(), L);
  expectNear(U.triu(), U);
});

test("a tiny matrix has the factors and pivots that it has as a corner of a larger one", () => {
  for (let side = 1; side <= 8; side++) {
    const [tiny, sides] = [torch.randn(side, side), torch.randn(side, 2)];
    const large = torch.eye(12);
    large.narrow(0, 0, side).narrow(1, 0, side).copy_(tiny);
    const [[factors, pivots], [largeFactors, largePivots]] = [tiny, large].map((matrix) =>
      torch.linalg.luFactor(matrix),
    );
    expect(pivots.tolist()).toEqual(largePivots.tolist().slice(0, side));
    expect(factors.allclose(largeFactors.narrow(0, 0, side).narrow(1, 0, side))).toBe(true);
    expect(tiny.matmul(torch.linalg.solve(tiny, sides)).allclose(sides)).toBe(true);
  }
});

test.each([4, 9, 40, 200])(
  "at size %i, a NaN reaches the whole solution, and subnormal elements are factored",
  (side) => {
    for (const dtype of ["float32", "float64"]) {
      const matrix = torch.eye(side).mul(2).add(0.1).to(dtype);
      for (const place of [0, side + 2, side * side - 1]) {
        const spoilt = matrix.clone();
        spoilt.view(-1).narrow(0, place, 1).fill_(NaN);
        expect(torch.linalg.solve(spoilt, torch.ones(side, dtype)).isnan().all()).toBe(true);
      }
      const scale = dtype === "float32" ? 2 ** -130 : 2 ** -1030;
      const [wanted, found] = [matrix, matrix.mul(scale)].map((each) =>
        torch.linalg.luFactor(each)[0].tril(-1),
      );
      expect(found.sub(wanted).abs().max().item()).toBeLessThan(1e-4);
    }
  },
);
