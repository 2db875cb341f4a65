import { asLaidOut, describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, floats, halves, ints, longs } from "../testing/tensors.ts";
import * as family from "./ternary.ts";

describeFamily(family, {
  addcmul: [
    gives([ints([1]), ints([2]), ints([3]), 10], ints([61])),
    gives([halves([-60000]), halves([300]), halves([300])], halves([30000])),
  ],
  addcdiv: [gives([doubles([1, 2]), doubles([3]), doubles([2]), { value: 10 }], doubles([16, 17]))],
  lerp: [
    gives([floats([0, 10]), floats([4, 20]), 0.25], floats([1, 12.5])),
    gives([doubles([1e17]), doubles([1]), doubles([1])], doubles([1])),
  ],
  where: [
    gives([bools([1, 0]), floats([1, 2]), 0.5], floats([1, 0.5])),
    gives([bytes([[1], [0]]), 1, 0], longs([[1], [0]])),
    gives([true, counting(2), 5], counting(2)),
    asLaidOut(gives([bools([0, 1], [1, 0])], [longs([0, 1]), longs([1, 0])])),
    refuses([counting(2), 1, 0], "expected a bool mask"),
  ],
});
