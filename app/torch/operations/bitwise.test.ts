import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, doubles, ints, longs } from "../testing/tensors.ts";
import * as family from "./bitwise.ts";

const [left, right] = [bools([true, true, false]), bools([true, false, false])];

describeFamily(family, {
  bitwiseAnd: [
    gives([ints([12]), 10], ints([8])),
    gives([left, right], right),
    refuses([doubles([1]), 1], "float64"),
  ],
  bitwiseOr: [gives([ints([12]), 10], ints([14])), gives([left, right], left)],
  bitwiseXor: [gives([ints([12]), 10], ints([6])), gives([left, right], bools([false, true, false]))],
  bitwiseNot: [gives([bytes([1])], bytes([254])), gives([left], bools([false, false, true]))],
  bitwiseLeftShift: [gives([longs([1, 1, 1]), longs([40, 64, -1])], longs([2 ** 40, 0, 0]))],
  bitwiseRightShift: [
    gives([ints([-8, -8, 8]), ints([1, 99, 99])], ints([-4, -1, 0])),
    gives([bytes([200, 200]), bytes([7, 8])], bytes([1, 0])),
  ],
});
