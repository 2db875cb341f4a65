import { expect } from "vitest";
import { torch } from "../../library/torch.ts";
import { hasMoments } from "../testing/moments.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, floats, longs } from "../testing/tensors.ts";
import * as family from "./integers.ts";

const blank = torch.zeros(10000);
const covers = (values) => (result) => expect(result.unique().tolist()).toEqual(values);

describeFamily(family, {
  randint: [
    gives([-2, 1, [500]], covers([-2, -1, 0])),
    gives([10, [10000]], hasMoments(4.5, 8.25)),
    gives([4, [500], "uint8"], covers([0, 1, 2, 3])),
    gives([2n ** 62n, 2n ** 62n + 1n, [1]], longs([2n ** 62n])),
    refuses([3, 3, [1]], "above 3"),
    refuses([0, 257, [1], "uint8"], "do not all fit"),
    refuses([0, 5], "size"),
  ],
  random_: [
    gives([blank, 3], covers([0, 1, 2])),
    gives([blank, 3, 5], covers([3, 4])),
    gives([blank.bool()], covers([false, true])),
    gives([blank.char()], hasMoments(63.5, 1365.25)),
  ],
  randperm: [
    gives([1000], (result) =>
      expect([result.sort().values.equal(counting(1000)), result.equal(counting(1000))]).toEqual([
        true,
        false,
      ]),
    ),
    gives([0], longs([])),
    refuses([300, "uint8"], "do not all fit"),
  ],
  bernoulli: [
    gives([floats([0, 1])], floats([0, 1])),
    gives([blank.add(0.2)], hasMoments(0.2, 0.16)),
    refuses([doubles([NaN])], "from 0 to 1"),
  ],
  bernoulli_: [
    gives([blank.byte()], hasMoments(0.5, 0.25)),
    gives([counting(2, 2), doubles([1, 0])], doubles([1, 0], [1, 0])),
    refuses([blank, 1.5], "from 0 to 1"),
  ],
  geometric_: [gives([blank.int(), 0.25], hasMoments(4, 12)), refuses([blank, 0], "between 0 and 1")],
});
