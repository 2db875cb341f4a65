import { expect } from "vitest";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { doubles, floats, longs } from "../testing/tensors.ts";
import * as family from "./sequences.ts";

describeFamily(family, {
  logspace: [gives([0, 2, 3], doubles([1, 10, 100])), gives([1, 3, 3, 2, "int64"], longs([2, 4, 8]))],
  arange: [
    gives([3], longs([0, 1, 2])),
    gives([5, 0, -2], longs([5, 3, 1])),
    gives([1, 2, 0.25], doubles([1, 1.25, 1.5, 1.75])),
    gives([2, { dtype: "float32" }], floats([0, 1])),
    gives([2n ** 60n, 2n ** 60n + 2n], longs([2n ** 60n, 2n ** 60n + 1n])),
    gives([1, 1], longs([])),
    refuses([0, 1, 0], "steps of 0"),
    refuses([1, 0], "cannot count from 1 to 0"),
    refuses([300, { dtype: "uint8" }], "299 does not fit"),
  ],
  linspace: [
    gives([0, 1, 5], doubles([0, 0.25, 0.5, 0.75, 1])),
    gives([0.1, 0.7, 50], (result) => expect([result.get(0), result.get(-1)]).toEqual([0.1, 0.7])),
    gives([3, 9, 1], doubles([3])),
    refuses([0, 1, -1], "negative"),
  ],
});
