import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, counting, doubles, floats, ints, longs } from "../testing/tensors.ts";
import * as family from "./histograms.ts";

describeFamily(family, {
  bincount: [
    gives([bytes([0, 2, 2])], longs([1, 0, 2])),
    gives([ints([1, 1]), floats([0.5, 2]), 3], floats([0, 2.5, 0])),
    refuses([ints([-1])], "negative"),
    refuses([counting(2)], "integers"),
  ],
  histc: [
    gives([floats([1e30, 1e30]), 4], floats([0, 0, 2, 0])),
    gives([floats([-3e38, 0, 3e38]), 3], floats([1, 1, 1])),
    gives([doubles([-1e308, 1e308]), 2], doubles([1, 1])),
    gives([floats([1, 2, 2, 4, 9, NaN]), 3, 1, 4], floats([1, 2, 1])),
    gives([doubles([5, 5]), 3], doubles([0, 2, 0])),
    gives([counting(0), 2], doubles([0, 0])),
    refuses([doubles([NaN, 1])], "finite min"),
    refuses([counting(2), 0], "at least 1 bin"),
  ],
  bhistc: [gives([doubles([0, 0], [0, 1]), 2], doubles([2, 0], [1, 1])), refuses([counting(2)], "a matrix")],
});

test("a long tensor is counted whole", () => {
  expect(torch.arange(1e6).histc(4, 0, 1e6).tolist()).toEqual([250000, 250000, 250000, 250000]);
});
