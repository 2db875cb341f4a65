import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, floats, halves, ints, longs } from "../testing/tensors.ts";
import * as family from "./cumulative.ts";

describeFamily(family, {
  cumsum: [
    gives([counting(2, 3), 0], doubles([0, 1, 2], [3, 5, 7])),
    gives([bytes([200, 200]), 0], longs([200, 400])),
    gives([doubles([1.5, 1.5]), 0, "int32"], ints([1, 2])),
    gives([counting(), 0], counting()),
    gives([counting(0, 2), 1], counting(0, 2)),
    refuses([counting(2), 1], "out of range"),
  ],
  cumprod: [gives([halves([2, 3, 4]), -1], halves([2, 6, 24]))],
  cummax: [
    gives([floats([1, 3, 3, NaN, 5]), 0], [floats([1, 3, 3, NaN, NaN]), longs([0, 1, 2, 3, 3])]),
    gives([counting(), 0], [counting(), longs(0)]),
  ],
  cummin: [gives([bytes([3, 1], [2, 5]), 0], [bytes([3, 1], [2, 1]), longs([0, 0], [1, 0])])],
  diff: [
    gives([ints([1, 4, 9, 16]), 2], ints([2, 2])),
    gives([bools([1, 1, 0])], bools([0, 1])),
    gives([counting(2), { prepend: doubles([5]) }], doubles([-5, 1])),
    gives([counting(2), 1e9], counting(0)),
    refuses([counting()], "0-d"),
  ],
});

test("a long float32 running sum does not stall", () => {
  expect(
    torch
      .ones(2 ** 25, "float32")
      .cumsum(0)
      .get(-1),
  ).toBe(2 ** 25);
});
