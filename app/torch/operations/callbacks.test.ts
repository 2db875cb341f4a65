import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, counting, doubles, ints } from "../testing/tensors.ts";
import * as family from "./callbacks.ts";

describeFamily(family, {
  apply_: [
    gives([counting(2, 2), (value) => (value > 1 ? -value : undefined)], doubles([0, 1], [-2, -3])),
    refuses([bytes([1, 2]), (value) => value * 200], "400 does not fit"),
    refuses([counting(2), String], "but got the string"),
    refuses([counting(2), (value) => [value]], "give numbers"),
  ],
  map_: [
    gives([counting(2, 2), ints([5, 6]), (a, b) => a * b], doubles([0, 6], [10, 18])),
    gives([counting(2, 2), counting(4), (a, b) => a + b], doubles([0, 2], [4, 6])),
    refuses([counting(2), counting(3), Math.max], "neither broadcasts"),
  ],
  map2_: [gives([counting(2), ints([2]), ints([3, 4]), (a, b, c) => a + b * c], doubles([6, 9]))],
});

test("elements come in row-major order, across pieces", () => {
  let next = 0;
  expect(
    torch
      .zeros(300, 200)
      .t()
      .apply_(() => next++)
      .equal(counting(200, 300)),
  ).toBe(true);
});
