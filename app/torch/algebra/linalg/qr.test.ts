import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, floats } from "../../testing/tensors.ts";
import { expectNear, expectOrthonormalColumns, testMatrices } from "../testing/matrices.ts";
import * as family from "./qr.ts";

const column = doubles([3], [4]);

describeFamily(family, {
  qr: [
    gives([column], [doubles([-0.6], [-0.8]), doubles([[-5]])]),
    gives([column, "complete"], [doubles([-0.6, -0.8], [-0.8, 0.6]), doubles([-5], [0])]),
    gives([floats([3], [4]), "r"], [floats([]), floats([[-5]])]),
    refuses([column, "full"], "expected mode"),
  ],
  householderProduct: [
    gives([doubles([-5], [0.5]), doubles([1.6])], doubles([-0.6], [-0.8])),
    gives([counting(2, 2), doubles([])], doubles([1, 0], [0, 1])),
    refuses([counting(1, 2), doubles([1])], "no more columns than rows"),
    refuses([column, doubles([1, 1])], "at most 1 scales"),
    refuses([column, doubles(1)], "expected tau"),
  ],
});

testMatrices("Q is orthonormal, and Q times R is the matrix", (matrices) => {
  for (const mode of ["reduced", "complete"]) {
    const { Q, R } = torch.linalg.qr(matrices, mode);
    expectOrthonormalColumns(Q);
    expectNear(Q.matmul(R.triu()), matrices);
  }
});
