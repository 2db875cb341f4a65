import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, floats, halves, ints, longs } from "../../testing/tensors.ts";
import { dominant, expectNear, testSquareMatrices } from "../testing/matrices.ts";
import * as family from "./solving.ts";

const matrix = doubles([2, 1], [0, 4]);
const singular = doubles([1, 2], [2, 4]);

describeFamily(family, {
  solve: [
    gives([matrix, doubles([4, 8])], doubles([1, 2])),
    gives([matrix, doubles([[4], [8]], [[2], [0]])], doubles([[1], [2]], [[1], [0]])),
    gives([doubles([[2]], [[4]]), doubles([8], [8])], doubles([4], [2])),
    gives([doubles([[2]], [[4]]), doubles([8])], doubles([4], [2])),
    gives([matrix, doubles([[2, 9]]), { left: false }], doubles([[1, 2]])),
    gives([longs([[2]]), floats([1])], floats([0.5])),
    refuses([singular, counting(2)], "the matrix is singular"),
    refuses([counting(2, 3), counting(2)], "expected square matrices"),
    refuses([matrix, counting(3)], "with 2 rows"),
    refuses([doubles([[2]], [[4]]), counting(3, 1, 1)], "do not broadcast"),
  ],
  solveTriangular: [
    gives([doubles([2, 1], [NaN, 4]), doubles([4], [8]), { upper: true }], doubles([1], [2])),
    gives(
      [doubles([0, NaN], [3, 0]), doubles([1], [5]), { upper: false, unitriangular: true }],
      doubles([1], [2]),
    ),
    gives([matrix, doubles([[2, 9]]), { upper: true, left: false }], doubles([[1, 2]])),
    refuses([matrix, counting(2, 1)], "expected upper"),
    refuses([counting(2, 2), counting(2, 1), true], "singular: element 0"),
  ],
  inv: [
    gives([matrix], doubles([0.5, -0.125], [0, 0.25])),
    gives([ints([[4]])], doubles([[0.25]])),
    gives([halves([[4]])], halves([[0.25]])),
    refuses([doubles([1, 2, 3], [0, 5, 0]).reshape(2, 3, 1, 1)], "matrix [1, 0] of the batch is singular"),
    refuses([torch.zeros([1, 1], "complex64")], "no maths on complex64"),
  ],
  matrixPower: [
    gives([longs([1, 1], [1, 0]), 10], longs([89, 55], [55, 34])),
    gives([matrix, 1], matrix),
    gives([counting(2, 1, 1), 0], doubles([[1]], [[1]])),
    gives([longs([[2]]), -3], doubles([[0.125]])),
    refuses([singular, -1], "singular"),
  ],
});

testSquareMatrices("solutions satisfy their equations", (random) => {
  const matrices = dominant(random);
  const { solve, solveTriangular, inv } = torch.linalg;
  expectNear(matrices.matmul(solve(matrices, random)), random);
  expectNear(solve(matrices, random, false).matmul(matrices), random);
  expectNear(inv(matrices).matmul(matrices.matmul(random)), random);
  expectNear(matrices.triu().matmul(solveTriangular(matrices, random, true)), random);
  expectNear(solveTriangular(matrices, random, false, false).matmul(matrices.tril()), random);
});
