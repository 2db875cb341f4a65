import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, ints } from "../testing/tensors.ts";
import * as family from "./rearranging.ts";

describeFamily(family, {
  flip: [
    gives([counting(2, 2), 0, 1], doubles([3, 2], [1, 0])),
    gives([counting(0, 2), [1]], counting(0, 2)),
    gives([counting(), 0], counting()),
  ],
  roll: [
    gives([counting(2, 2), -5], doubles([1, 2], [3, 0])),
    gives([counting(2, 2), [1, 1], [0, 1]], doubles([3, 2], [1, 0])),
    refuses([counting(2), [1, 1]], "a shift for each"),
  ],
  repeat: [
    gives([counting(2), 2, 2], doubles([0, 1, 0, 1], [0, 1, 0, 1])),
    gives([counting(2), 0], counting(0)),
    refuses([counting(1, 1), 2], "a count for each"),
    refuses([counting(1), -1], "negative"),
  ],
  tile: [gives([counting(2, 1), 2], doubles([0, 0], [1, 1]))],
  repeatInterleave: [
    gives([counting(1, 2), 2], doubles([0, 0, 1, 1])),
    gives([counting(3, 1), ints([2, 0, 1]), 0], doubles([[0], [0], [2]])),
    refuses([counting(2), ints([1, -1])], "negative"),
    refuses([counting(2), ints([1, 1, 1])], "2 of them"),
    refuses([counting(2), 2, { outputSize: 3 }], "add up to 4"),
  ],
  meshgrid: [
    gives([counting(2), ints([7])], [counting(2, 1), ints([[7], [7]])]),
    gives([[counting(2), ints([7])], "xy"], [counting(1, 2), ints([[7, 7]])]),
    gives([counting(2)], [counting(2)]),
    refuses([counting(1, 1)], "vectors"),
  ],
});
