import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, counting, doubles, floats, halves, ints, longs } from "../testing/tensors.ts";
import * as family from "./rounding.ts";

const values = doubles([-1.5, 0.5, 2.5, Infinity, NaN]);

describeFamily(family, {
  floor: [
    gives([values], doubles([-2, 0, 2, Infinity, NaN])),
    gives([longs([2n ** 60n + 1n])], longs([2n ** 60n + 1n])),
  ],
  ceil: [gives([values], doubles([-1, 1, 3, Infinity, NaN])), refuses([bools([1])], "bool")],
  trunc: [gives([values], doubles([-1, 0, 2, Infinity, NaN]))],
  round: [
    gives([values], doubles([-2, 0, 2, Infinity, NaN])),
    gives([floats([3.14159]), 2], floats([3.14])),
    gives([doubles([1250]), -2], doubles([1200])),
    refuses([ints([15]), -1], ".double()"),
  ],
  frac: [gives([values], doubles([-0.5, 0.5, 0.5, NaN, NaN]))],
  sign: [gives([values], doubles([-1, 1, 1, 1, 0])), gives([bools([1, 0])], bools([1, 0]))],
  clamp: [
    gives([values, 0, 1], doubles([0, 0.5, 1, 1, NaN])),
    gives([ints([1, 5]), { max: 2.5 }], doubles([1, 2.5])),
    gives([counting(2), 5, 3], doubles([3, 3])),
    gives([counting(2), doubles([NaN, 2])], doubles([NaN, 2])),
    refuses([values], "min, max or both"),
  ],
  clampMin: [gives([values, 1], doubles([1, 1, 2.5, Infinity, NaN]))],
  clampMax: [gives([ints([1, 5]), 2], ints([1, 2]))],
  nanToNum: [
    gives([halves([NaN, Infinity, -Infinity, 1])], halves([0, 65504, -65504, 1])),
    gives([values, 7, 8], doubles([-1.5, 0.5, 2.5, 8, 7])),
    gives([ints([1])], ints([1])),
  ],
});
