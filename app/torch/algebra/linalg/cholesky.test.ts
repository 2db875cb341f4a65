import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, floats } from "../../testing/tensors.ts";
import { expectNear, flipped, positiveDefinite, testSquareMatrices } from "../testing/matrices.ts";
import * as family from "./cholesky.ts";

describeFamily(family, {
  cholesky: [
    gives([doubles([4, NaN], [2, 10])], doubles([2, 0], [1, 3])),
    gives([floats([4, 2], [NaN, 10]), { upper: true }], floats([2, 1], [0, 3])),
    refuses([doubles([1, 2], [2, 1])], "not positive definite: its leading minor of order 2"),
    refuses([doubles([[1]], [[NaN]])], "matrix [1] of the batch is not positive definite"),
    refuses([counting(1, 2)], "expected square matrices"),
  ],
});

testSquareMatrices("the factor times its transpose is the matrix", (random) => {
  const matrices = positiveDefinite(random);
  const lower = torch.linalg.cholesky(matrices);
  expectNear(lower.matmul(flipped(lower)), matrices);
});
