import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles } from "../testing/tensors.ts";
import * as family from "./views.ts";

const transposed = doubles([0, 3], [1, 4], [2, 5]);
const twice = doubles([0, 1], [0, 1]);

describeFamily(family, {
  movedim: [
    gives([counting(2, 3), 0, -1], transposed),
    refuses([counting(2, 3), [0, 1], 0], "a destination for each"),
  ],
  unfold: [
    gives([counting(5), 0, 3, 2], doubles([0, 1, 2], [2, 3, 4])),
    gives([counting(), 0, 1, 1], counting(1)),
    refuses([counting(2), 0, 3, 1], "from 0 to 2"),
  ],
  permute: [
    gives([counting(2, 3), -1, 0], transposed),
    refuses([counting(2, 3), 0], "2 dimensions"),
    refuses([counting(2, 3), 0, 0], "twice"),
  ],
  transpose: [gives([counting(2, 3), 0, 1], transposed), gives([counting(), 0, -1], counting())],
  t: [gives([counting(2, 3)], transposed), refuses([counting(1, 1, 1)], "transpose()")],
  expand: [
    gives([counting(2), 2, -1], twice),
    refuses([counting(2), 3], "size 1"),
    refuses([counting(2), -1, 2], "negative"),
  ],
  expandAs: [gives([counting(1, 2), counting(2, 2)], twice)],
  broadcastTo: [gives([counting(2), [2, 2]], twice)],
  select: [
    gives([counting(2, 3), 1, -1], doubles([2, 5])),
    refuses([counting(2), 0, 2], "out of range"),
    refuses([counting(), 0, 0], "0-d"),
  ],
  narrow: [
    gives([counting(5), 0, -3, 2], doubles([2, 3])),
    gives([counting(5), 0, 5, 0], counting(0)),
    refuses([counting(5), 0, 4, 2], "out of range"),
  ],
});
