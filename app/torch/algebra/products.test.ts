import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { LAYOUTS, bools, bytes, counting, doubles, floats, halves, longs } from "../testing/tensors.ts";
import * as family from "./products.ts";

describeFamily(family, {
  matmul: [
    gives([counting(2, 3), counting(3, 2)], doubles([10, 13], [28, 40])),
    gives([counting(3), counting(3)], doubles(5)),
    gives([counting(2, 3), counting(3)], doubles([5, 14])),
    gives([counting(2), counting(2, 3)], doubles([3, 4, 5])),
    gives([counting(2, 1, 2), counting(2, 2)], doubles([[[2, 3]], [[6, 11]]])),
    gives([counting(2), counting(2, 2, 1)], doubles([[1], [3]])),
    gives([floats([[2]]), doubles([[3]])], doubles([[6]])),
    gives([halves([[2, 1]]), halves([[3], [1]])], halves([[7]])),
    gives([bytes([[16, 1]]), bytes([[16], [3]])], bytes([[3]])),
    gives([counting(2, 0), counting(0, 1)], doubles([[0], [0]])),
    refuses([counting(2, 3), counting(2, 3)], "the inner sizes 3 and 2 differ"),
    refuses([counting(2, 1, 1), counting(3, 1, 1)], "do not broadcast"),
    refuses([bools([1]), bools([1])], "bool"),
  ],
  mm: [
    gives([counting(2, 3), counting(3, 1)], doubles([5], [14])),
    refuses([counting(2, 3), counting(3)], "mat2 to be 2-d"),
  ],
  mv: [
    gives([counting(2, 3), counting(3)], doubles([5, 14])),
    refuses([counting(3), counting(3)], "input to be 2-d"),
  ],
  bmm: [
    gives([counting(2, 1, 2), counting(2, 2, 1)], doubles([[1]], [[13]])),
    refuses([counting(1, 1, 2), counting(2, 2, 1)], "[b, n, m] and [b, m, p]"),
  ],
  dot: [
    gives([counting(3), floats([1, 1, 2])], doubles(5)),
    gives([counting(0), counting(0)], doubles(0)),
    refuses([counting(2), counting(3)], "the inner sizes 2 and 3 differ"),
    refuses([counting(1, 2), counting(2)], "input to be 1-d"),
  ],
  outer: [
    gives([doubles([1, 2]), bytes([3, 4])], doubles([3, 4], [6, 8])),
    gives([bools([1, 0]), bools([1])], bools([1], [0])),
    refuses([counting(2), doubles(1)], "the second vector to be 1-d"),
  ],
  trace: [
    gives([counting(2, 3)], doubles(4)),
    gives([bytes([200, 0], [0, 200])], longs(400)),
    refuses([counting(2)], "input to be 2-d"),
  ],
});

test("any layout gives the sum of products", () => {
  const size = fc.constantFrom(1, 2, 5, 33);
  const layout = fc.constantFrom(...Object.values(LAYOUTS), (matrices) =>
    matrices.narrow(-1, 0, 1).expand(matrices.shape),
  );
  const dtype = fc.constantFrom("float32", "float64", "int32");
  const property = fc.property(
    size,
    size,
    size,
    size,
    layout,
    layout,
    dtype,
    (batch, m, k, n, first, second, type) => {
      const left = first(counting(batch, m, k).remainder(7).to(type));
      const right = second(counting(1, k, n).remainder(5).to(type));
      expect(left.matmul(right).tolist()).toEqual(left.unsqueeze(3).mul(right.unsqueeze(1)).sum(2).tolist());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  [2100, 1500, 1500],
  [1500, 2100, 1500],
  [1500, 1500, 2100],
])("a product of %i x %i x %i is made in pieces", (m, k, n) => {
  const [left, right] = [counting(m, k).remainder(7), counting(k, n).remainder(11)];
  const probe = counting(n).remainder(3);
  expect(left.matmul(right).matmul(probe).tolist()).toEqual(left.matmul(right.matmul(probe)).tolist());
});

test("the target may be an operand", () => {
  const matrix = counting(2, 2);
  expect(torch.matmul(matrix, matrix, { out: matrix }).tolist()).toEqual([
    [2, 3],
    [6, 11],
  ]);
});
