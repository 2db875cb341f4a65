import { describeFamily, gives } from "../testing/samples.ts";
import { bools, bytes, doubles, floats, halves, ints, longs } from "../testing/tensors.ts";
import * as family from "./comparison.ts";

const values = doubles([1, 2, 3, NaN]);

describeFamily(family, {
  isnan: [gives([values], bools([0, 0, 0, 1])), gives([ints([1])], bools([0]))],
  isinf: [gives([halves([-Infinity, NaN, 1])], bools([1, 0, 0]))],
  isfinite: [gives([floats([Infinity, NaN, 1])], bools([0, 0, 1])), gives([bytes([1])], bools([1]))],
  eq: [
    gives([values, 2], bools([0, 1, 0, 0])),
    gives([floats([0.1]), 0.1], bools([1])),
    gives([halves([0.1]), 0.1], bools([1])),
    gives([bytes([44]), 300], bools([0])),
    gives([bytes([44]), longs(300)], bools([0])),
    gives([longs([2n ** 63n - 1n]), 2 ** 63], bools([0])),
    gives([longs([2n ** 53n + 1n]), 2 ** 53], bools([0])),
    gives([bools([true]), 2], bools([0])),
  ],
  ne: [gives([values, values], bools([0, 0, 0, 1]))],
  lt: [gives([values, 2], bools([1, 0, 0, 0])), gives([-1, bytes([0])], bools([1]))],
  le: [gives([values, 2], bools([1, 1, 0, 0])), gives([ints([1, 2]), 1.5], bools([1, 0]))],
  gt: [gives([values, 2], bools([0, 0, 1, 0])), gives([bytes([50]), 300], bools([0]))],
  ge: [gives([values, 2], bools([0, 1, 1, 0]))],
  maximum: [gives([values, doubles([NaN, 0, 5, 1])], doubles([NaN, 2, 5, NaN]))],
  minimum: [gives([values, doubles([NaN, 0, 5, 1])], doubles([NaN, 0, 3, NaN]))],
});
