import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, expectSame } from "../testing/tensors.ts";
import * as family from "./spellings.ts";

const matrix = doubles([1, 2], [3, 4]);

describeFamily(family, {
  inverse: [gives([matrix], doubles([-2, 1], [1.5, -0.5])), refuses([doubles([[0]])], "singular")],
  pinverse: [gives([doubles([10, 0], [0, 0.5]), 0.1], doubles([0.1, 0], [0, 0]))],
  matrixPower: [gives([matrix, 2], doubles([7, 10], [15, 22]))],
  det: [gives([matrix], doubles(-2))],
  slogdet: [gives([matrix], [doubles(-1), doubles(Math.LN2)])],
  logdet: [gives([doubles([[2]], [[0]], [[-2]])], doubles([Math.LN2, -Infinity, NaN]))],
  cholesky: [gives([doubles([4, 2], [2, 10]), true], doubles([2, 1], [0, 3]))],
  qr: [
    gives([doubles([3], [4])], [doubles([-0.6], [-0.8]), doubles([[-5]])]),
    gives([doubles([3], [4]), false], [doubles([-0.6, -0.8], [-0.8, 0.6]), doubles([-5], [0])]),
  ],
  svd: [
    gives([counting(2, 3)], ({ U, S, V }) => expectSame(U.mul(S).mm(V.t()), counting(2, 3))),
    gives([doubles([[3, 4]]), { computeUv: false }], [doubles([[0]]), doubles([5]), doubles([0, 0], [0, 0])]),
  ],
  cross: [
    gives([doubles([1], [0], [0]), doubles([0], [1], [0])], doubles([0], [0], [1])),
    refuses([matrix, matrix], "a dimension of size 3"),
  ],
  ger: [gives([doubles([1, 2]), doubles([3])], doubles([3], [6]))],
});
