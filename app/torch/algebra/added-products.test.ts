import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, floats, halves, longs } from "../testing/tensors.ts";
import * as family from "./added-products.ts";

const factors = [doubles([[1, 2]]), doubles([3], [4])];
const batches = [counting(2, 1, 2), counting(2, 2, 1)];

describeFamily(family, {
  addmm: [
    gives([doubles([[1]]), ...factors], doubles([[12]])),
    gives([floats(4), ...factors, { beta: 0.5, alpha: 2 }], doubles([[24]])),
    gives([doubles([[NaN]]), ...factors, { beta: 0 }], doubles([[11]])),
    gives([doubles([[1]]), doubles([[NaN]]), doubles([[1]]), { alpha: 0 }], doubles([[1]])),
    gives([halves([[-6e4]]), halves([[300]]), halves([[300]])], halves([[3e4]])),
    gives([doubles([1]), counting(2, 0), counting(0, 1)], doubles([1], [1])),
    refuses([counting(2, 2), ...factors], "to the product's shape [1, 1]"),
    refuses([longs(1), longs([[1]]), longs([[1]]), { alpha: 0.5 }], "a whole alpha"),
    refuses([doubles(1), counting(1), counting(1, 1)], "mat1 to be 2-d"),
  ],
  addmv: [
    gives([bytes([1, 2]), bytes([16], [1]), bytes([16]), { beta: 3 }], bytes([3, 22])),
    refuses([doubles(1), ...factors], "vec to be 1-d"),
  ],
  addr: [
    gives([counting(2, 2), doubles([1, 2]), doubles([3, 4])], doubles([3, 5], [8, 11])),
    gives([bools([[1, 0, 0]]), bools([1]), bools([0, 1, 0])], bools([[1, 1, 0]])),
    gives([doubles([[1]]), doubles([NaN]), doubles([1]), { alpha: 0 }], doubles([[NaN]])),
  ],
  baddbmm: [
    gives([counting(2, 1, 1), ...batches], doubles([[1]], [[14]])),
    refuses([doubles(1), counting(1, 1, 2), counting(2, 2, 1)], "[b, n, m] and [b, m, p]"),
  ],
  addbmm: [
    gives([doubles([[1]]), ...batches], doubles([[15]])),
    gives([doubles([[1]]), counting(0, 1, 2), counting(0, 2, 1)], doubles([[1]])),
    refuses([doubles(1), counting(1, 1, 2), counting(2, 1, 1)], "[b, n, m] and [b, m, p]"),
  ],
});
