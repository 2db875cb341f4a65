import { expect, test } from "vitest";
import { evaluate } from "../../testing/cells.ts";

const PRELUDE = "const x = torch.ones(2, 2), holder = { x }, { randn } = torch;";

test.each([
  ["torch.randn((4,5))", "Write [4, 5]"],
  ["randn((4, 5))", "Write [4, 5]"],
  ["torch['zeros']((4, 5) as never)", "Write [4, 5]"],
  ["new torch.FloatTensor((4, 5))", "Write [4, 5]"],
  ["torch.cat((x, x), 0)", "Write [x, x]"],
  ["x.oneBased[1, (1, 2)]", "Write [1, 2]"],
  ["x.sum((0,1))", "Write [0, 1]"],
  ["(x + x).t().sum({ dim: (0,1) })", "Write [0, 1]"],
  ["holder?.x.sum((0, 1))", "Write [0, 1]"],
  ["[x][0].sum(true ? (0, 1) : 0)", "Write [0, 1]"],
  ["torch.linalg.matmul((x, x))", "Write [x, x]"],
  ["torch.tensor([(1, 2), (3, 4)])", "Write [1, 2]"],
  ["torch.tensor(((1, 2), (3, 4)))", "Write [[1, 2], [3, 4]]"],
  ["x[(0,1)]", "Index with [0, 1] for one position in each dimension, or with [[0, 1]]"],
  ["x[(0, 1)] = 5", "Index with [0, 1]"],
  ["x[(0, 1)] += 5", "Index with [0, 1]"],
  ["holder?.x[(0, 1)]", "Index with [0, 1]"],
  ["x[:, (0, 1)]", "Write [0, 1]"],
])("%s is refused", async (source, advice) => {
  await expect(evaluate(PRELUDE + source)).rejects.toThrow(advice);
});

test("a comma operator that does not reach the library is left alone", async () => {
  expect(await evaluate(`${PRELUDE} torch.zeros(Math.abs((1, -3)), (2)).shape.join()`)).toBe("3,2");
});
