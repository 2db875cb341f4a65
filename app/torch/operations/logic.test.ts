import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, ints } from "../testing/tensors.ts";
import * as family from "./logic.ts";

const [left, right] = [doubles([0, 0.5, NaN, 0]), ints([0, 0, 2, 3])];

describeFamily(family, {
  logicalAnd: [gives([left, right], bools([0, 0, 1, 0]))],
  logicalOr: [gives([left, right], bools([0, 1, 1, 1]))],
  logicalXor: [gives([left, right], bools([0, 1, 0, 1]))],
  logicalNot: [gives([left], bools([1, 0, 0, 1]))],
  any: [
    gives([left], true),
    gives([counting(0)], false),
    gives([bools([0, 0], [0, 1]), 1], bools([0, 1])),
    gives([bytes([[7]]), 0], bytes([1])),
  ],
  all: [gives([left], false), gives([counting(0)], true), gives([counting(2, 2), 0, true], bools([[0, 1]]))],
  equal: [
    gives([counting(2), ints([0, 1])], true),
    gives([counting(2), counting(1, 2)], false),
    gives([left, left], false),
  ],
  isclose: [
    gives(
      [doubles([1, 1, Infinity, 1, NaN]), doubles([1.000001, 1.1, Infinity, Infinity, NaN])],
      bools([1, 0, 1, 0, 0]),
    ),
    gives([bytes([1]), bytes([3]), 0, 2], bools([1])),
    refuses([left, left, -1], "tolerances"),
  ],
  allclose: [gives([left, left], false), gives([left, left, { equalNan: true }], true)],
});
