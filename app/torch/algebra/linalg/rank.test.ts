import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, floats, halves, longs } from "../../testing/tensors.ts";
import { expectNear, flipped, testMatrices } from "../testing/matrices.ts";
import * as family from "./rank.ts";

const graded = doubles([10, 0], [0, 0.5]);

describeFamily(family, {
  matrixRank: [
    gives([counting(3, 3)], longs(2)),
    gives([graded, 0.1], longs(2)),
    gives([graded, { rtol: 0.1 }], longs(1)),
    gives([graded, { atol: doubles([0.1, 1, 20]) }], longs([2, 1, 0])),
    gives([doubles([1, 0], [0, 1e-20]), { atol: 1e-30 }], longs(2)),
    gives([doubles([-1, 9], [0, 0]), { hermitian: true }], longs(1)),
    gives([counting(2, 0, 3)], longs([0, 0])),
    refuses([doubles([[NaN]])], "holds NaN"),
  ],
  pinv: [
    gives([longs([1, 1], [1, 1])], doubles([0.25, 0.25], [0.25, 0.25])),
    gives([graded, 0.1], doubles([0.1, 0], [0, 0])),
    gives([graded, { atol: 0.1 }], doubles([0.1, 0], [0, 2])),
    gives([floats([-2, 9], [0, 0]), { hermitian: true }], floats([-0.5, 0], [0, 0])),
    gives([halves([[0, 0]])], halves([0], [0])),
    refuses([counting(2, 3), { hermitian: true }], "expected square matrices"),
  ],
});

testMatrices("the pseudoinverse undoes a matrix of low rank", (random) => {
  const thin = random.narrow(-1, 0, Math.min(2, random.size(-1))).double();
  const matrices = thin.matmul(flipped(thin)).matmul(random);
  expectNear(matrices.matmul(torch.linalg.pinv(matrices)).matmul(matrices), matrices);
  const rank = Math.min(...thin.shape.slice(-2));
  expectNear(torch.linalg.matrixRank(matrices, { rtol: 1e-12 }), torch.full(random.shape.slice(0, -2), rank));
});
