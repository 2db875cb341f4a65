import { expect, test } from "vitest";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, halves, ints, longs } from "../testing/tensors.ts";
import * as family from "./scattering.ts";

describeFamily(family, {
  scatter: [
    gives([counting(2, 2), 1, longs([[1], [0]]), doubles([7, 0], [8, 0])], doubles([0, 7], [8, 3])),
    gives([ints([1, 1]), 0, longs([0, 0]), 3, "multiply"], ints([9, 1])),
    gives([counting(2), 0, longs([0, 0]), doubles([5, 6])], doubles([6, 1])),
    refuses([counting(2), 0, longs([0, 2]), 9], "out of range"),
    refuses([counting(2), 0, longs([0, 1]), counting(1)], "at least as large"),
    refuses([ints([1]), 0, longs([0]), counting(1)], "cannot store"),
  ],
  scatterAdd: [
    gives([halves([0, 0]), 0, longs([0, 0, 1]), halves([1, 2, 5])], halves([3, 5])),
    gives([bools([1, 0]), 0, longs([0, 0]), bools([1, 1])], bools([1, 0])),
  ],
  indexAdd: [
    gives([counting(2, 2), 0, longs([1, 1]), counting(2, 2), 10], doubles([0, 1], [22, 43])),
    refuses([counting(2, 2), 0, longs([1]), counting(2)], "shape [1, 2]"),
    refuses([ints([1]), 0, longs([0]), ints([1]), 0.5], "cannot store"),
  ],
  indexCopy: [gives([counting(2, 2), 1, longs([0]), doubles([[7], [8]])], doubles([7, 1], [8, 3]))],
  indexFill: [
    gives([counting(3), 0, longs([-1]), 7], doubles([0, 1, 7])),
    refuses([bytes([0]), 0, longs([0]), 256], "does not fit"),
  ],
  maskedFill: [
    gives([counting(2, 2), bools([0, 1]), -Infinity], doubles([0, -Infinity], [2, -Infinity])),
    refuses([ints([1]), bools([1]), NaN], "does not fit"),
  ],
  maskedScatter: [
    gives([counting(2, 2), bools([0, 1]), doubles([7, 8, 9])], doubles([0, 7], [2, 8])),
    refuses([counting(2), bools([1, 1]), counting(1)], "selects 2"),
  ],
});

test("the index and the source may be the target itself", () => {
  const cycle = longs([1, 2, 0]);
  expect(cycle.scatter_(0, cycle, cycle).tolist()).toEqual([0, 1, 2]);
});

test("an expanded view is not written", () => {
  expect(() =>
    counting(1)
      .expand(2)
      .indexFill_(0, longs([0]), 1),
  ).toThrow("expanded view");
});
