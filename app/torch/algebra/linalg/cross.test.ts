import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, longs } from "../../testing/tensors.ts";
import * as family from "./cross.ts";

describeFamily(family, {
  cross: [
    gives([doubles([1, 2, 3]), longs([4, 5, 6])], doubles([-3, 6, -3])),
    gives([longs([1], [0], [0]), longs([0, 0], [1, 0], [0, 1]), 0], longs([0, 0], [0, -1], [1, 0])),
    refuses([counting(2), counting(2)], "size 3"),
    refuses([counting(3), counting(1, 3)], "one rank"),
  ],
});
