import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { doubles, expectSame, longs } from "../../testing/tensors.ts";

const { pad } = torch.nn.functional;

test.each([
  ["constant", [2, 1], [0, 0, 1, 2, 3, 4, 0]],
  ["constant", [-1, 1], [2, 3, 4, 0]],
  ["reflect", [2, 3], [3, 2, 1, 2, 3, 4, 3, 2, 1]],
  ["reflect", [3, -2], [4, 3, 2, 1, 2]],
  ["replicate", [2, 1], [1, 1, 1, 2, 3, 4, 4]],
  ["circular", [2, 1], [3, 4, 1, 2, 3, 4, 1]],
  ["circular", [-1, 2], [2, 3, 4, 2, 3]],
])("%s by %j", (mode, counts, expected) => {
  expectSame(pad(longs([[1, 2, 3, 4]]), counts, mode), longs([expected]));
  expectDerivatives((input) => pad(input, [...counts, 1, 0], mode), [torch.randn(1, 2, 4)]);
});

test("counts start from the last dimension", () => {
  expectSame(pad(doubles([[1]]), [1, 0, 0, 1], { value: 9 }), doubles([9, 1], [9, 9]));
});

test.each([[[0, 0]], [[-1, 0]]])("padding by %j is still a copy", (counts) => {
  const input = torch.ones(3);
  pad(input, counts).zero_();
  expectSame(input, torch.ones(3));
});

test.each([
  [[[1]], "two counts for each"],
  [[[1, 1, 1, 1]], "two counts for each"],
  [[[-2, -2]], "cannot remove 4 elements"],
  [[[3, 0], "reflect"], "at most 2"],
  [[[0, 4], "circular"], "at most 3"],
  [[[1, 1], "reflect", 5], 'only with the mode "constant"'],
])("%j is refused", (settings, message) => {
  expect(() => pad(torch.ones(3), ...settings)).toThrow(message);
});
