import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, floats, longs } from "../testing/tensors.ts";
import { expectNear, flipped, testMatrices } from "./testing/matrices.ts";
import * as family from "./reflectors.ts";

const reflectors = [doubles([-5], [0.5]), doubles([1.6])];

describeFamily(family, {
  geqrf: [gives([longs([3], [4])], reflectors), refuses([counting(2)], "expected a matrix")],
  ormqr: [
    gives([...reflectors, doubles([3], [4])], doubles([-5], [0])),
    gives([...reflectors, floats([[1, 0]]), false], doubles([[-0.6, -0.8]])),
    refuses([...reflectors, counting(3, 1)], "to have 2 rows"),
    refuses([...reflectors, counting(2, 2, 1)], "the batch of"),
  ],
});

testMatrices("the reflectors act as Q does", (matrices) => {
  const [a, tau] = matrices.geqrf();
  expectNear(a.ormqr(tau, a.triu()), matrices);
  expectNear(a.ormqr(tau, matrices, { transpose: true }), a.triu());
  expectNear(a.ormqr(tau, flipped(matrices), { left: false }), flipped(a.triu()));
});
