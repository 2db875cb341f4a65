import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, longs } from "../../testing/tensors.ts";
import { dominant, expectNear, testMatrices } from "../testing/matrices.ts";
import * as family from "./least-squares.ts";

const ones = doubles([1], [1]);
const none = doubles([]);

describeFamily(family, {
  lstsq: [
    gives([ones, doubles([1, 3])], [doubles([2]), none, longs(1), none]),
    gives([ones, doubles([1], [3]), { driver: "gels" }], [doubles([[2]]), doubles([2]), longs([]), none]),
    gives(
      [ones, doubles([1, 3]), { driver: "gelsd" }],
      [doubles([2]), doubles([2]), longs(1), doubles([Math.SQRT2])],
    ),
    gives(
      [longs([[3, 4]]), longs([25]), { driver: "gelss" }],
      [doubles([3, 4]), none, longs(1), doubles([5])],
    ),
    gives([doubles([1, 1], [1, 1]), doubles([2, 2])], [doubles([1, 1]), none, longs(1), none]),
    gives([doubles([1, 0], [0, 0.01]), doubles([1, 1]), 0.1], [doubles([1, 0]), none, longs(1), none]),
    gives(
      [doubles([[2]]), counting(1, 0), { driver: "gelsd" }],
      [counting(1, 0), none, longs(1), doubles([2])],
    ),
    gives([doubles([1, 0], [0, 0]), doubles([1, 1]), -1], [doubles([1, 0]), none, longs(1), none]),
    gives([counting(0, 2), none], [doubles([0, 0]), none, longs(0), none]),
    refuses([doubles([1, 0], [0, 0]), counting(2), { driver: "gels" }], "does not have full rank"),
    refuses([doubles([1], [NaN]), counting(2)], "the matrix holds NaN"),
    refuses([ones, doubles([1, Infinity])], "B holds NaN or infinity"),
    refuses([ones, counting(3)], "with 2 rows"),
  ],
});

testMatrices("every driver agrees with the pseudoinverse", (random) => {
  const [rows, columns] = random.shape.slice(-2);
  const matrices = rows === columns ? dominant(random) : random;
  const sides = torch.randn([...random.shape.slice(0, -1), 2], { dtype: random.dtype });
  const expected = torch.linalg.pinv(matrices).matmul(sides);
  for (const driver of ["gels", "gelsy", "gelsd", "gelss"])
    expectNear(torch.linalg.lstsq(matrices, sides, { driver }).solution, expected);
});

test("a fit keeps its digits where the normal equations would lose them all", () => {
  // Powers of whole numbers, so that the data are exact.
  const design = counting(21, 1).add(100).pow(counting(4));
  const coefficients = doubles([-3e6, 2e4, -70, 1]);
  const [largest, , , smallest] = torch.linalg.svdvals(design).tolist();
  expect(largest / smallest).toBeGreaterThan(1e9);
  const { solution, rank } = torch.linalg.lstsq(design, design.mv(coefficients));
  expect(rank.item()).toBe(4);
  expectNear(solution.div(coefficients), torch.ones(4), 1e-9);
});
