import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, ints, longs } from "../testing/tensors.ts";
import * as family from "./distinct.ts";

describeFamily(family, {
  unique: [
    gives([doubles([3, NaN], [3, NaN])], doubles([3, NaN, NaN])),
    gives([ints([3, 1], [3, 3]), true, true, true], [ints([1, 3]), longs([1, 0], [1, 1]), longs([1, 3])]),
    gives(
      [ints([2, 0, 1], [1, 5, 5], [2, 0, 0], [1, 5, 5]), { dim: 0, returnCounts: true }],
      [ints([1, 5, 5], [2, 0, 0], [2, 0, 1]), longs([2, 1, 1])],
    ),
    gives([counting(0), { returnCounts: true }], [counting(0), longs([])]),
  ],
  mode: [
    gives([ints([7, 2, 7, 2, 5])], [ints(2), longs(3)]),
    gives([ints([1, 4], [1, 3], [0, 3]), 0, true], [ints([[1, 3]]), longs([[1, 2]])]),
    refuses([counting(0)], "empty"),
  ],
});
