import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, floats, ints } from "../testing/tensors.ts";
import * as family from "./statistics.ts";

describeFamily(family, {
  var: [
    gives([counting(2, 3), 0], doubles([4.5, 4.5, 4.5])),
    gives([ints([1, 3]), false], doubles(1)),
    gives([doubles([5])], doubles(NaN)),
    gives([doubles([1, Infinity])], doubles(NaN)),
    refuses([counting(2), { unbiased: true, correction: 1 }], "both"),
  ],
  std: [
    gives([floats([[1, 3]]), 1, false, true], floats([[1]])),
    gives([counting(3), { correction: 2.5 }], doubles(2)),
  ],
  cov: [
    gives([doubles([1, 2, 3], [6, 4, 2])], doubles([1, -2], [-2, 4])),
    gives([doubles([1, 4]), { fweights: ints([2, 1]) }], doubles(3)),
    gives([doubles([1, 4]), 0, null, doubles([2, 1])], doubles(2)),
    refuses([counting(2), { fweights: counting(2) }], "2 integers"),
    refuses([counting(2), { aweights: doubles([1, -1]) }], "at least 0"),
  ],
  corrcoef: [
    gives([ints([1, 2, 3], [6, 4, 2])], doubles([1, -1], [-1, 1])),
    gives([counting(3)], doubles(1)),
  ],
});

test("variance survives a large mean, along runs and across them", () => {
  for (const [dtype, mean] of [
    ["float32", 1e7],
    ["float64", 1e15],
  ]) {
    const values = torch.arange(2e6).remainder(2).to(dtype).add(mean);
    expect(values.var(false).item()).toBeCloseTo(0.25, 3);
    expect(values.view(-1, 25).var(0, false).max().item()).toBeCloseTo(0.25, 3);
  }
});
