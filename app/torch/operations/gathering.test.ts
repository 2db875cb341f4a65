import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, ints, longs } from "../testing/tensors.ts";
import * as family from "./gathering.ts";

describeFamily(family, {
  gather: [
    gives([counting(2, 3), 1, longs([[2, 0]])], doubles([[2, 0]])),
    gives([counting(), 0, longs([0, 0])], doubles([0, 0])),
    gives([counting(3), 0, longs(2)], doubles(2)),
    refuses([counting(2), 0, longs([-1])], "index -1 is out of range"),
    refuses([counting(2), 0, counting(1)], ".long()"),
    refuses([counting(2, 2), 0, longs([[0, 0, 0]])], "none longer"),
  ],
  indexSelect: [
    gives([counting(2, 3), 1, ints([2, 2])], doubles([2, 2], [5, 5])),
    gives([counting(2, 3), 0, longs([])], counting(0, 3)),
    gives([counting(), 0, longs([0])], counting()),
    refuses([counting(2), 0, longs([2])], "index 2 is out of range for dimension 0, which has size 2"),
  ],
  take: [
    gives([counting(2, 3), longs([[-1], [1]])], doubles([[5], [1]])),
    refuses([counting(0), longs([0])], "out of range"),
  ],
  takeAlongDim: [
    gives([counting(2, 3), longs([[2, 0]]), 1], doubles([2, 0], [5, 3])),
    refuses([counting(2, 3), longs([0]), 1], "the dimensions of"),
  ],
  maskedSelect: [
    gives([counting(2, 2), bools([0, 1])], doubles([1, 3])),
    refuses([counting(2), bytes([0, 2])], "only 0 and 1"),
  ],
  nonzero: [
    gives([doubles([0, NaN], [3, -0])], longs([0, 1], [1, 0])),
    gives([doubles(1)], torch.zeros(1, 0, "int64")),
    gives([counting(2), true], [longs([1])]),
  ],
});
