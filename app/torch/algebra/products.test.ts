import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { addon } from "../native/addon.ts";
import { collectGarbage } from "../native/collector.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { LAYOUTS, bools, bytes, counting, doubles, floats, halves, longs } from "../testing/tensors.ts";
import * as family from "./products.ts";

describeFamily(family, {
  matmul: [
    gives([counting(2, 3), counting(3, 2)], doubles([10, 13], [28, 40])),
    gives([counting(3), counting(3)], doubles(5)),
    gives([counting(2, 3), counting(3)], doubles([5, 14])),
    gives([counting(2), counting(2, 3)], doubles([3, 4, 5])),
    gives([counting(2, 1, 2), counting(2, 2)], doubles([[[2, 3]], [[6, 11]]])),
    gives([counting(2), counting(2, 2, 1)], doubles([[1], [3]])),
    gives([floats([[2]]), doubles([[3]])], doubles([[6]])),
    gives([halves([[2, 1]]), halves([[3], [1]])], halves([[7]])),
    gives([bytes([[16, 1]]), bytes([[16], [3]])], bytes([[3]])),
    gives([counting(2, 0), counting(0, 1)], doubles([[0], [0]])),
    refuses([counting(2, 3), counting(2, 3)], "the inner sizes 3 and 2 differ"),
    refuses([counting(2, 1, 1), counting(3, 1, 1)], "do not broadcast"),
    refuses([bools([1]), bools([1])], "bool"),
  ],
  mm: [
    gives([counting(2, 3), counting(3, 1)], doubles([5], [14])),
    refuses([counting(2, 3), counting(3)], "mat2 to be 2-d"),
  ],
  mv: [
    gives([counting(2, 3), counting(3)], doubles([5, 14])),
    refuses([counting(3), counting(3)], "input to be 2-d"),
  ],
  bmm: [
    gives([counting(2, 1, 2), counting(2, 2, 1)], doubles([[1]], [[13]])),
    refuses([counting(1, 1, 2), counting(2, 2, 1)], "[b, n, m] and [b, m, p]"),
  ],
  dot: [
    gives([counting(3), floats([1, 1, 2])], doubles(5)),
    gives([counting(0), counting(0)], doubles(0)),
    refuses([counting(2), counting(3)], "the inner sizes 2 and 3 differ"),
    refuses([counting(1, 2), counting(2)], "input to be 1-d"),
  ],
  outer: [
    gives([doubles([1, 2]), bytes([3, 4])], doubles([3, 4], [6, 8])),
    gives([bools([1, 0]), bools([1])], bools([1], [0])),
    refuses([counting(2), doubles(1)], "the second vector to be 1-d"),
  ],
  trace: [
    gives([counting(2, 3)], doubles(4)),
    gives([bytes([200, 0], [0, 200])], longs(400)),
    refuses([counting(2)], "input to be 2-d"),
  ],
});

test("any layout gives the sum of products", () => {
  const size = fc.constantFrom(1, 2, 5, 33);
  const layout = fc.constantFrom(...Object.values(LAYOUTS), (matrices) =>
    matrices.narrow(-1, 0, 1).expand(matrices.shape),
  );
  const dtype = fc.constantFrom("float32", "float64", "int32");
  const property = fc.property(
    size,
    size,
    size,
    size,
    layout,
    layout,
    dtype,
    (batch, m, k, n, first, second, type) => {
      const left = first(counting(batch, m, k).remainder(7).to(type));
      const right = second(counting(1, k, n).remainder(5).to(type));
      expect(left.matmul(right).tolist()).toEqual(left.unsqueeze(3).mul(right.unsqueeze(1)).sum(2).tolist());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

describeOnEachInstructionSet(() => {
  // Small whole numbers make every order of summation exact, and int64 has a loop of its own to check against.
  test.each([
    [1, 9001, 37],
    [5, 300, 1100],
    [1, 70000, 3],
    [2100, 50, 2],
    [7, 3, 70],
    [2100, 3, 3],
    [2100, 2, 1],
    [1500, 5, 2],
    [59, 530, 300],
    [300, 17, 23],
    [16, 300, 1001],
    [48, 97, 199],
    [1, 1, 1],
  ])("a product of %i x %i x %i is exact in each type and layout", (m, k, n) => {
    const [left, right] = [torch.randint(-3, 4, [m, k]), torch.randint(-3, 4, [k, n])];
    const expected = left.matmul(right);
    const turned = (matrix) => matrix.t().contiguous().t();
    for (const dtype of ["float32", "float64", "bfloat16", "float16"]) {
      const [a, b] = [left.to(dtype), right.to(dtype)];
      for (const first of [a, turned(a)])
        for (const second of [b, turned(b)])
          expect(first.matmul(second).equal(expected.to(dtype))).toBe(true);
    }
  });

  test("a layer adds its bias to a small batch", () => {
    const operands = [[32, 70], [501, 70], [501]].map((sizes) => torch.randint(-3, 4, sizes));
    const [input, weight, bias] = operands;
    const found = torch.nn.functional.linear(...operands.map((operand) => operand.float()));
    expect(found.equal(input.matmul(weight.t()).add(bias).float())).toBe(true);
  });

  test.each(["float32", "float16", "bfloat16"])("an infinity in %s reaches only its own sums", (dtype) => {
    for (const rows of [1, 8]) {
      const weight = torch.ones(21, 27, { dtype });
      weight.get(20).narrow(0, 22, 1).fill_(Infinity);
      const result = torch.ones(rows, 27, { dtype }).matmul(weight.t());
      expect(result.get(-1).tolist()).toEqual([...Array(20).fill(27), Infinity]);
    }
  });
});

test("a product's bits do not depend on the number of threads", () => {
  const threads = torch.getNumThreads();
  onTestFinished(() => torch.setNumThreads(threads));
  for (const [m, k, n] of [
    [200, 700, 90],
    [1, 5000, 300],
    [40, 300, 1000],
    [32, 300, 1000],
  ]) {
    const left = torch.randn(m, k).float();
    for (const right of [torch.randn(k, n).float(), torch.randn(n, k).float().t()]) {
      const [alone, shared] = [1, 3].map((count) => (torch.setNumThreads(count), left.matmul(right)));
      expect(shared.equal(alone)).toBe(true);
    }
  }
});

test.each(["float16", "bfloat16"])("a %s weight is multiplied with no copy of it", (dtype) => {
  const [input, weight, bias] = [[2, 1000], [1000, 1000], [1000]].map((shape) =>
    torch.ones(shape, { dtype }),
  );
  collectGarbage();
  const before = addon.liveBytes();
  const results = [input.matmul(weight), torch.nn.functional.linear(input, weight, bias.mul(8))];
  expect(addon.liveBytes() - before).toBeLessThan(1e5);
  expect(results.map((result) => result.get(1, 999))).toEqual([1000, 1008]);
});

test("the target may be an operand", () => {
  const matrix = counting(2, 2);
  expect(torch.matmul(matrix, matrix, { out: matrix }).tolist()).toEqual([
    [2, 3],
    [6, 11],
  ]);
});
