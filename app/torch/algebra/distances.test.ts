import { test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, counting, doubles, floats } from "../testing/tensors.ts";
import { expectNear } from "./testing/matrices.ts";
import * as family from "./distances.ts";

const matrix = doubles([1, -2], [2, 4]);
const points = [doubles([0, 0], [3, 0]), doubles([[3, 4]])];

describeFamily(family, {
  norm: [
    gives([matrix], doubles(5)),
    gives([matrix, 1], doubles(9)),
    gives([matrix, Infinity, 0, true], doubles([[2, 4]])),
    gives([doubles([3, 0], [0, -4]), "nuc"], doubles(7)),
    refuses([counting(1, 1, 1), "nuc"], "two dimensions"),
    refuses([matrix, "max"], 'a number, "fro" or "nuc"'),
  ],
  dist: [
    gives([floats([4, 5]), doubles(1)], floats(5)),
    gives([bytes([1, 1]), bytes([4, 5]), 1], doubles(7)),
    refuses([counting(2), counting(3)], "do not broadcast"),
  ],
  renorm: [
    gives([floats([3, 4], [0, 0]), 2, 0, 1], floats([0.6, 0.8], [0, 0])),
    gives([floats([3, 1], [1, 1]), 1, -1, 2], floats([1.5, 1], [0.5, 1])),
    refuses([matrix, 0, 0, 1], "p to be positive"),
    refuses([matrix, 2, 0, -1], "maxnorm"),
    refuses([counting(2), 2, 0, 1], "at least 2 dimensions"),
  ],
  cdist: [
    gives(points, doubles([5], [4])),
    gives([...points, 2, "use_mm_for_euclid_dist"], doubles([5], [4])),
    gives([...points, 0], doubles([2], [1])),
    gives([doubles([[NaN, 1]]), counting(1, 2), Infinity], doubles([[NaN]])),
    gives([counting(2, 0), counting(1, 0)], doubles([0], [0])),
    refuses([counting(1, 2), counting(1, 3)], "rows of one length"),
    refuses([...points, -1], "at least 0"),
  ],
});

test.each([0, 0.5, 1, 2, 3, Infinity])("cdist of order %d is the norm of each difference", (power) => {
  torch.manualSeed(1);
  const [first, second] = [torch.randn(2, 1, 70, 19), torch.randn(3, 45, 19)];
  const expected = first.unsqueeze(-2).sub(second.unsqueeze(-3)).norm(power, -1);
  expectNear(torch.cdist(first, second, power), expected);
  expectNear(torch.cdist(first, second, power, "donot_use_mm_for_euclid_dist"), expected);
});
