import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, floats, ints, longs } from "../testing/tensors.ts";
import * as family from "./quantiles.ts";

describeFamily(family, {
  median: [
    gives([ints([4, 1], [3, 2])], ints(2)),
    gives([doubles([1, NaN, 3], [6, 4, 5]), 1], [doubles([NaN, 5]), longs([1, 2])]),
    gives([counting(0)], doubles(NaN)),
  ],
  quantile: [
    gives([counting(4), 0.5], doubles(1.5)),
    gives(
      [counting(2, 3), [0, 0.75], 1, true],
      doubles([
        [[0], [3]],
        [[1.5], [4.5]],
      ]),
    ),
    gives([counting(11).float(), floats(0.3), { interpolation: "higher" }], floats(3)),
    gives([counting(4), 0.5, { interpolation: "nearest" }], doubles(2)),
    gives([doubles([1, NaN, 2]), 0], doubles(NaN)),
    refuses([counting(2), 50], "but got 50"),
    refuses([counting(0), 0.5], "empty"),
  ],
});
