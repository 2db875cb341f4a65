import { expect, test } from "vitest";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, counting, doubles, ints, longs } from "../testing/tensors.ts";
import * as family from "./extremes.ts";

const matrix = doubles([3, 9, 9], [7, 1, NaN]);

describeFamily(family, {
  amax: [
    gives([matrix, 1], doubles([9, NaN])),
    gives([bools([0, 1])], bools(1)),
    refuses([counting(2, 0), 1], "empty"),
  ],
  amin: [gives([matrix, 0, true], doubles([[3, 1, NaN]])), gives([counting(0, 2), 1], counting(0))],
  argmax: [
    gives([matrix], longs(5)),
    gives([matrix, 1], longs([1, 2])),
    gives([doubles([-Infinity, -Infinity])], longs(0)),
  ],
  argmin: [gives([ints([5, 1], [1, 5])], longs(1)), refuses([counting(0)], "empty")],
  max: [
    gives([ints([-3, -2])], ints(-2)),
    gives([matrix, 0], [doubles([7, 9, NaN]), longs([1, 0, 1])]),
    gives([ints([1, 5]), ints(3)], ints([3, 5])),
    refuses([matrix, 0, 1], "expected keepdim to be true or false"),
  ],
  min: [gives([matrix, { dim: 1, keepdim: true }], [doubles([[3], [NaN]]), longs([[0], [2]])])],
});

test("several results have names", () => {
  const result = matrix.max(0);
  expect(result.values).toBe(result[0]);
  expect(result.indices).toBe(result[1]);
});
