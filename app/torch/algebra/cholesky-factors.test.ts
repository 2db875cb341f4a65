import { test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, floats, halves, longs } from "../testing/tensors.ts";
import { expectNear, positiveDefinite, testSquareMatrices } from "./testing/matrices.ts";
import * as family from "./cholesky-factors.ts";

const lower = doubles([2, NaN], [1, 3]);

describeFamily(family, {
  choleskySolve: [
    gives([doubles([8], [22]), lower], doubles([1], [2])),
    gives([floats([8], [22]), lower.t(), true], doubles([1], [2])),
    refuses([counting(3, 1), lower], "with 2 rows"),
  ],
  choleskyInverse: [
    gives([doubles([1, NaN], [1, 1])], doubles([2, -1], [-1, 1])),
    gives([halves([1, 1], [0, 1]), true], halves([2, -1], [-1, 1])),
    refuses([counting(2, 2)], "singular"),
  ],
  pstrf: [
    gives([doubles([2, 2], [NaN, 4])], [doubles([2, 1], [0, 1]), longs([1, 0])]),
    gives([floats([1, NaN], [2, 4]), "L"], [floats([2, 0], [1, 0]), longs([1, 0])]),
    gives([doubles([[0]])], [doubles([[0]]), longs([0])]),
    gives([counting(0, 0)], [counting(0, 0), longs([])]),
    refuses([doubles([1, 2], [2, 1])], "not positive semidefinite"),
    refuses([doubles([[NaN]])], "holds NaN"),
    refuses([counting(1, 1, 1)], "to be 2-d"),
  ],
});

testSquareMatrices("a Cholesky factor solves and inverts", (random) => {
  const matrices = positiveDefinite(random);
  const factors = matrices.cholesky();
  expectNear(matrices.matmul(random.choleskySolve(factors)), random);
  expectNear(factors.choleskyInverse(), matrices.inverse());
});

test.each([3, 100, 300])("pstrf factors the products of %i random vectors", (count) => {
  torch.manualSeed(1);
  const vectors = torch.randn(150, count);
  const matrix = vectors.mm(vectors.t());
  const { factor, pivots } = torch.pstrf(matrix);
  expectNear(factor.t().mm(factor.triu()), matrix.indexSelect(0, pivots).indexSelect(1, pivots));
});
