import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, floats, halves, longs } from "../testing/tensors.ts";
import * as family from "./sums.ts";

describeFamily(family, {
  prod: [
    gives([bytes([200, 200])], longs(40000)),
    gives([counting(2, 2), 1], doubles([0, 6])),
    gives([counting(0)], doubles(1)),
  ],
  countNonzero: [gives([doubles([0, NaN], [0.5, -0]), 1], longs([1, 1]))],
  nansum: [gives([floats([1, NaN], [NaN, NaN]), 1], floats([1, 0]))],
  nanmean: [gives([floats([1, NaN, 2], [NaN, NaN, NaN]), 1], floats([1.5, NaN]))],
  logsumexp: [
    gives(
      [doubles([1000, 1000], [-Infinity, -Infinity], [Infinity, 0]), 1],
      doubles([1000 + Math.LN2, -Infinity, Infinity]),
    ),
    gives([counting(0), 0], doubles(-Infinity)),
  ],
  sum: [
    gives([counting(2, 3)], doubles(15)),
    gives([counting(2, 3), 0], doubles([3, 5, 7])),
    gives([counting(2, 3), -1, true], doubles([[3], [12]])),
    gives([counting(2, 2, 2), { dim: [2, 0] }], doubles([10, 18])),
    gives([bytes([200, 200])], longs(400)),
    gives([bools([1, 0, 1])], longs(2)),
    gives([doubles([1.5, 1.5]), { dtype: "int64" }], longs(2)),
    gives([halves(Array(3000).fill(1))], halves(3000)),
    gives([counting(0, 2), 0], doubles([0, 0])),
    gives([doubles(4), 0], doubles(4)),
    refuses([counting(2, 3), 2], "dimension 2 is out of range: expected -2 to 1"),
    refuses([counting(2, 3), [0, -2]], "twice"),
    refuses([counting(2, 3), { axis: 0 }], 'did you mean "dim"?'),
    refuses([counting(2, 3), 0, { dim: 0 }], "both by position and by name"),
  ],
  mean: [
    gives([floats([1, 2], [3, 6]), 1], floats([1.5, 4.5])),
    gives([bytes([1, 2])], doubles(1.5)),
    gives([counting(0)], doubles(NaN)),
  ],
});

test("a long float32 sum does not stall", () => {
  expect(torch.ones(1e8, { dtype: "float32" }).sum().item()).toBe(1e8);
  expect(torch.ones(1, 20, { dtype: "float32" }).expand(2e7, 20).sum(0).get(7)).toBe(2e7);
});
