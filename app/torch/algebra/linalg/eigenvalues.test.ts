import { expect } from "vitest";
import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, expectSame, floats, halves, longs } from "../../testing/tensors.ts";
import { expectNear, expectOrthonormalColumns, flipped, testSquareMatrices } from "../testing/matrices.ts";
import * as family from "./eigenvalues.ts";

const rotation = floats([0, -2], [2, 0]);

describeFamily(family, {
  eigh: [
    gives([doubles([2, NaN], [1, 2])], ({ eigenvalues, eigenvectors }) => {
      expectSame([eigenvalues, eigenvectors.abs()], [doubles([1, 3]), torch.full([2, 2], Math.SQRT1_2)]);
    }),
    refuses([doubles([2, 1], [NaN, 2])], "holds NaN"),
  ],
  eigvalsh: [
    gives([longs([2, 1], [9, 2]), { uplo: "U" }], doubles([1, 3])),
    gives([halves([[2]])], halves([2])),
    refuses([counting(2, 3)], "expected square matrices"),
  ],
  eig: [
    gives([doubles([[3]])], [doubles([3]).to("complex128"), doubles([[1]]).to("complex128")]),
    refuses([doubles([[Infinity]])], "holds NaN or infinity"),
  ],
  eigvals: [
    gives([rotation], (values) => {
      expect(values.dtype).toBe("complex64");
      expectSame([values.real, values.imag], [floats([0, 0]), floats([2, -2])]);
    }),
    refuses([counting(2, 3)], "expected square matrices"),
  ],
});

testSquareMatrices("a symmetric matrix scales its eigenvectors", (random) => {
  const matrices = random.add(flipped(random));
  const [values, vectors] = torch.linalg.eigh(matrices);
  expectOrthonormalColumns(vectors);
  expectNear(matrices.matmul(vectors), vectors.mul(values.unsqueeze(-2)));
  expectNear(torch.linalg.eigvalsh(matrices), values);
});

testSquareMatrices("any matrix scales its complex eigenvectors", (matrices) => {
  const [values, vectors] = torch.linalg.eig(matrices);
  const [a, b, x, y] = [values.real.unsqueeze(-2), values.imag.unsqueeze(-2), vectors.real, vectors.imag];
  expectNear(matrices.matmul(x), a.mul(x).sub(b.mul(y)));
  expectNear(matrices.matmul(y), a.mul(y).add(b.mul(x)));
  expectNear(torch.hypot(x, y).norm(2, -2), torch.ones(values.shape));
});
