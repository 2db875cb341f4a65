import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, counting, doubles, ints } from "../testing/tensors.ts";
import * as family from "./diagonals.ts";

describeFamily(family, {
  diagonal: [
    gives([counting(2, 3), 1], doubles([1, 5])),
    gives([counting(2, 1, 2), 0, 2, 0], doubles([[0, 3]])),
    gives([counting(2, 2), -5], counting(0)),
    refuses([counting(2, 2), 0, 1, 1], "twice"),
  ],
  diagEmbed: [
    gives(
      [ints([[1]]), -1],
      ints([
        [
          [0, 0],
          [1, 0],
        ],
      ]),
    ),
  ],
  diag: [
    gives([ints([1, 2])], ints([1, 0], [0, 2])),
    gives([counting(2, 2)], doubles([0, 3])),
    refuses([counting(1, 1, 1)], "a vector or a matrix"),
  ],
  tril: [
    gives([doubles([1, NaN, 3], [4, 5, 6])], doubles([1, 0, 0], [4, 5, 0])),
    gives([counting(0, 2)], counting(0, 2)),
    refuses([counting(2)], "at least 2"),
  ],
  triu: [gives([bools([1, 1], [1, 1]), 1], bools([0, 1], [0, 0]))],
});
